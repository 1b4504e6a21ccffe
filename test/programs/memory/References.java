import static support.Show.*;

import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.CountDownLatch;

public class References {
    public static void main(String[] args) throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object strong = new int[] {1};
        Reference<Object> kept = new WeakReference<>(strong, queue);
        Reference<Object> lost = new WeakReference<>(new Object(), queue);
        SoftReference<Object> soft = new SoftReference<>(new StringBuilder("soft"));
        Reference<Object> throughSoft = new WeakReference<>(soft.get());
        System.gc();
        show("weak", Arrays.asList(kept.get() == strong, lost.get(), queue.remove() == lost, queue.poll(), soft.get(), throughSoft.get()));

        Reference<Object> phantom = new PhantomReference<>(strong, queue);
        show("phantom", phantom.get() + " " + phantom.refersTo(strong));
        kept.clear();
        strong = null;
        System.gc();
        show("phantom is queued", (queue.remove() == phantom) + " " + phantom.refersTo(null) + " " + queue.poll() + " " + kept.enqueue());

        Object[] ring = new Object[1];
        ring[0] = new Object[] {ring};
        Reference<Object> cycle = new WeakReference<>(ring);
        ring = null;
        Map<Object, String> cache = new WeakHashMap<>();
        List<Object> keys = new ArrayList<>();
        for (int i = 0; i < 100; i++) cache.put(i % 10 == 0 && keys.add(new Object()) ? keys.get(i / 10) : new Object(), "value " + i);
        System.gc();
        while (cache.size() > keys.size()) Thread.sleep(1);
        show("cycle and cache", cycle.get() + " " + cache.size() + " " + cache.get(keys.get(4)));

        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        System.gc();
        cleaned.await();
        show("cleaned", cleaned.getCount() == 0);
    }
}
