public class Numbers {
    static double mean(float first, long second) {
        double sum = first + second;
        return sum / 2;
    }

    public static void main(String[] args) {
        byte small = 120;
        short medium = -3;
        char letter = 'a';
        long large = Long.MAX_VALUE / 5;
        float tiny = Float.MIN_NORMAL;
        double huge = 2e23;
        for (boolean isOdd = false; letter < 'e'; isOdd = !isOdd) {
            small += 5;
            medium *= 77;
            letter++;
            large *= 3;
            tiny = isOdd ? tiny / 3 : tiny * 1e20f;
            huge = mean(tiny, large) / (isOdd ? 0 : huge);
        }
    }
}
