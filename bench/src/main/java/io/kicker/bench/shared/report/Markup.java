package io.kicker.bench.shared.report;

/** Keeps text, which may come from a server's output, from being taken for anything else. */
final class Markup {
    private Markup() {}

    /** Of the same length, without control characters. */
    static String plain(String text) {
        return String.valueOf(text).replaceAll("\\p{Cc}", " ");
    }

    static String html(String text) {
        return plain(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String markdown(String text) {
        return plain(text).replaceAll("[\\\\`*_\\[\\]<>|&]", "\\\\$0");
    }
}
