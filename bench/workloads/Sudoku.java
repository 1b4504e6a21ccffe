import java.util.concurrent.Callable;

/** Recursion and int arrays: solves a puzzle by plain backtracking. */
public class Sudoku implements Callable<Long> {
    private static final String PUZZLE = "800000000003600000070090200050007000000045700000100030001000068008500010090000400";

    private final int[][] grid = new int[9][9];
    private long guesses;

    private boolean fits(int row, int column, int digit) {
        for (int i = 0; i < 9; i++) {
            if (grid[row][i] == digit || grid[i][column] == digit) return false;
            if (grid[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3] == digit) return false;
        }
        return true;
    }

    private boolean solve(int cell) {
        if (cell == 81) return true;
        int row = cell / 9;
        int column = cell % 9;
        if (grid[row][column] != 0) return solve(cell + 1);
        for (int digit = 1; digit <= 9; digit++) {
            if (!fits(row, column, digit)) continue;
            guesses++;
            grid[row][column] = digit;
            if (solve(cell + 1)) return true;
        }
        grid[row][column] = 0;
        return false;
    }

    @Override
    public Long call() {
        guesses = 0;
        for (int round = 0; round < 2; round++) {
            for (int cell = 0; cell < 81; cell++) grid[cell / 9][cell % 9] = PUZZLE.charAt(cell) - '0';
            solve(0);
        }
        return guesses + java.util.Arrays.deepHashCode(grid);
    }
}
