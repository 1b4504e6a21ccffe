public class Crowd {
    long a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z; // v2

    static void run() {
        Crowd[] all = new Crowd[200_000];
        for (int i = 0; i < all.length; i++) all[i] = new Crowd();
        Swap.to(2);
        Swap.say(Crowd.class.getDeclaredFields().length, all.length);
    }
}
