public class NoMainMethod {
    public void main(String[] args) {
        System.out.println("never: main is not static");
    }
}
