package io.kicker.ioc.shared.output;

/** A line that waits to be written. It becomes text only on a sink's own thread, perhaps on several at once. */
public interface Line {
    /** About how much heap it holds. */
    long bytes();

    /** Adds its text, without a line end. */
    void appendTo(StringBuilder text);

    /** A queue has taken it. This and {@link #release} let a line be used again. */
    default void retain() {}

    /** A queue is done with it. */
    default void release() {}

    /** A line that is text already. */
    record Text(String line) implements Line {
        @Override
        public long bytes() {
            return 64 + 2L * line.length();
        }

        @Override
        public void appendTo(StringBuilder text) {
            text.append(line);
        }
    }
}
