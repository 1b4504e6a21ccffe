public class Sorting {
    static void swap(int[] values, int i, int j) {
        int kept = values[i];
        values[i] = values[j];
        values[j] = kept;
    }

    static void sort(int[] values, int low, int high) {
        if (low >= high) return;
        int pivot = values[high], split = low;
        for (int i = low; i < high; i++)
            if (values[i] < pivot) swap(values, i, split++);
        swap(values, split, high);
        sort(values, low, split - 1);
        sort(values, split + 1, high);
    }

    public static void main(String[] args) {
        int[] values = {4, 1, 3, 2};
        sort(values, 0, values.length - 1);
        int found = -1;
        search:
        for (int i = 0; i < 3; i++) {
            int j = i;
            do {
                if (values[j] == i + 1 && i < 1) continue search;
                if (values[j] > 2) {
                    found = j;
                    break search;
                }
            } while (++j < values.length);
        }
    }
}
