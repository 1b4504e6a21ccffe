/**
 * Places six queens so that none attacks another.
 * Each frame on the stack holds one row.
 * Select a frame to see its column.
 */
public class Queens {
    static int deadEnds;

    public static void main(String[] args) {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 6;
        int[] columns = new int[size];
        if (place(columns, 0)) {
            print(columns);
        }
        System.out.println(deadEnds + " dead ends");
    }

    static boolean place(int[] columns, int row) {
        if (row == columns.length) {
            return true;
        }
        for (int column = 0; column < columns.length; column++) {
            if (isSafe(columns, row, column)) {
                columns[row] = column;
                if (place(columns, row + 1)) {
                    return true;
                }
            }
        }
        // No column fits, so the queen above must move.
        deadEnds++;
        return false;
    }

    static boolean isSafe(int[] columns, int row, int column) {
        for (int above = 0; above < row; above++) {
            int distance = Math.abs(columns[above] - column);
            if (distance == 0 || distance == row - above) {
                return false;
            }
        }
        return true;
    }

    static void print(int[] columns) {
        for (int column : columns) {
            int rest = columns.length - column - 1;
            System.out.println(". ".repeat(column) + "Q" + " .".repeat(rest));
        }
    }
}
