package shop.tax;

public class Rates {
    public static int apply() { return round(Math.max(19, 7)); }
    static int round(int rate) { return rate / 10; }
}
