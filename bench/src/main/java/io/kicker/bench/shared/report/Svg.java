package io.kicker.bench.shared.report;

import java.util.Locale;

/** A drawing on a white ground, which needs no style sheet, font or script from elsewhere. */
final class Svg {
    private final StringBuilder body = new StringBuilder();

    void line(double x1, double y1, double x2, double y2, String colour) {
        add("<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>", x1, y1, x2, y2, colour);
    }

    /** Joins points that are given as x, y, x, y... */
    void curve(String colour, String dashes, double... points) {
        var path = new StringBuilder();
        for (int i = 0; i < points.length; i += 2) {
            path.append(String.format(Locale.ROOT, "%s%.1f %.1f", i == 0 ? "M" : "L", points[i], points[i + 1]));
        }
        add(
                "<path d=\"%s\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.8\" stroke-dasharray=\"%s\"/>",
                path, colour, dashes);
    }

    void dot(double x, double y, String colour, boolean filled, String tip) {
        add(
                "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" stroke=\"%s\" stroke-width=\"1.5\" fill=\"%s\"><title>%s</title></circle>",
                x, y, colour, filled ? colour : "#fff", Markup.html(tip));
    }

    /** {@code anchor} is start, middle or end. */
    void text(double x, double y, String anchor, String text) {
        add("<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", x, y, anchor, Markup.html(text));
    }

    void heading(double x, double y, String text) {
        add("<text x=\"%.1f\" y=\"%.1f\" font-size=\"14\" font-weight=\"bold\">%s</text>", x, y, Markup.html(text));
    }

    void upright(double x, double y, String text) {
        add(
                "<text transform=\"translate(%.1f %.1f) rotate(-90)\" text-anchor=\"middle\">%s</text>",
                x, y, Markup.html(text));
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private void add(String format, Object... values) {
        body.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    String finish(int width, int height, String title) {
        return "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + width + "\" height=\"" + height
                + "\" viewBox=\"0 0 "
                + width + " " + height + "\" role=\"img\" aria-label=\"" + Markup.html(title)
                + "\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"#222\">\n"
                + "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n" + body + "</svg>\n";
    }
}
