import java.util.*;
import java.util.concurrent.Callable;

/** Doubles in fields: steps bodies under gravity. */
public class Planets implements Callable<Long> {
    private static final class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    private static void step(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = b.x - a.x, dy = b.y - a.y, dz = b.z - a.z;
                double squared = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = dt / (squared * Math.sqrt(squared));
                a.vx += dx * b.mass * pull;
                a.vy += dy * b.mass * pull;
                a.vz += dz * b.mass * pull;
                b.vx -= dx * a.mass * pull;
                b.vy -= dy * a.mass * pull;
                b.vz -= dz * a.mass * pull;
            }
        }
        for (Body body : bodies) {
            body.x += body.vx * dt;
            body.y += body.vy * dt;
            body.z += body.vz * dt;
        }
    }

    @Override
    public Long call() {
        Random random = new Random(1);
        Body[] bodies = new Body[12];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.x = random.nextDouble();
            body.y = random.nextDouble();
            body.z = random.nextDouble();
            body.mass = 0.1 + random.nextDouble();
        }
        for (int i = 0; i < 20_000; i++) step(bodies, 0.001);
        return Double.doubleToLongBits(bodies[0].x + bodies[1].vy);
    }
}
