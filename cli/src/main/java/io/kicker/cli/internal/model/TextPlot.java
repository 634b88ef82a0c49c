package io.kicker.cli.internal.model;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A scatter plot for the terminal. Points are added from left to right, and the vertical axis includes 0. */
final class TextPlot {
    private static final int WIDTH = 64;
    private static final int HEIGHT = 16;
    private static final String MARGIN = "%9s";

    private final String xTitle;
    private final String yTitle;
    private final boolean logarithmic;
    private final List<Mark> marks = new ArrayList<>();

    private record Mark(double x, double y, char symbol) {}

    TextPlot(String xTitle, String yTitle, boolean logarithmic) {
        this.xTitle = logarithmic ? xTitle + " (log)" : xTitle;
        this.yTitle = yTitle;
        this.logarithmic = logarithmic;
    }

    void add(double x, double y, char symbol) {
        marks.add(new Mark(x, y, symbol));
    }

    void print(PrintWriter out) {
        var ys = marks.stream().mapToDouble(Mark::y).summaryStatistics();
        double bottom = Math.min(0, ys.getMin());
        double top = ys.getMax() > bottom ? ys.getMax() : bottom + 1;
        double left = marks.get(0).x();
        double right = marks.get(marks.size() - 1).x();
        var grid = new char[HEIGHT + 1][WIDTH + 1];
        Arrays.stream(grid).forEach(row -> Arrays.fill(row, ' '));
        for (Mark mark : marks) {
            double across = logarithmic
                    ? Math.log(mark.x() / left) / Math.log(right / left)
                    : (mark.x() - left) / (right - left);
            char[] row = grid[(int) Math.round(HEIGHT * (top - mark.y()) / (top - bottom))];
            int column = (int) Math.round(WIDTH * across);
            if (!Character.isLetter(row[column])) {
                row[column] = mark.symbol();
            }
        }
        out.println(yTitle);
        for (int row = 0; row <= HEIGHT; row++) {
            String label = row % 4 == 0 ? number(top - (top - bottom) * ((double) row / HEIGHT)) : "";
            out.println((MARGIN.formatted(label) + " |" + String.valueOf(grid[row])).stripTrailing());
        }
        out.println(MARGIN.formatted("") + " +" + "-".repeat(WIDTH + 1));
        String first = number(left);
        String last = number(right);
        String gap = " ".repeat(Math.max(1, (WIDTH + 1 - first.length() - last.length() - xTitle.length()) / 2));
        out.println(MARGIN.formatted("") + "  " + first + gap + xTitle + gap + last);
    }

    /** Four significant digits, or the whole part if that has more. */
    static String number(double value) {
        if (Math.abs(value) >= 1e4) {
            return String.valueOf(Math.round(value));
        }
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }
}
