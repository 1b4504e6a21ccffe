package plugin;

public class Service implements Runnable {
    @Override
    public void run() {
        System.out.println("service " + getClass().getPackage().getImplementationVersion());
    }
}
