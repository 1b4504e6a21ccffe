public record Item(String name, int cents, int quantity) {
    public long price() {
        return (long) cents * quantity;
    }

    public String receiptLine(long paid) {
        return quantity + " × " + name + ": " + paid + " ct";
    }
}
