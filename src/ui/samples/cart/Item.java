public record Item(String name, int cents, int quantity) {
    public long price() {
        return (long) cents * quantity;
    }

    public void print(long paid) {
        String what = quantity + " × " + name;
        System.out.println(what + ": " + paid + " ct");
    }
}
