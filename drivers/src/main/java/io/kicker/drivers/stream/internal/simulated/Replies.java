package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.ValueSource;
import io.kicker.drivers.stream.internal.protocol.SystemVariables;
import java.util.List;
import java.util.function.Function;

/** Makes replies that a protocol accepts, with values that are as near as its formats allow to the wanted ones. */
final class Replies {
    private Replies() {}

    /**
     * One reply, without its terminator. If none is found that the protocol accepts, the record sees a mismatch.
     *
     * @param wanted the values that a format might show, the best first
     */
    static String print(
            InMessage message, Speaker speaker, Function<Format, List<List<? extends FormatValue>>> wanted) {
        ValueSource current = speaker.bound().values(true);
        ValueSource plain = format -> format.compares() ? current.get(format) : List.of(format.sample());
        String first = null;
        for (ValueSource source : List.of(new Best(wanted), plain)) {
            for (String reply :
                    spellings(message, source, speaker.bound().protocol().settings())) {
                if (speaker.bound().accepts(message, new Bytes(reply))) {
                    return reply;
                }
                first = first == null ? reply : first;
            }
        }
        return first == null ? "" : first;
    }

    private record Best(Function<Format, List<List<? extends FormatValue>>> wanted) implements ValueSource {
        @Override
        public List<? extends FormatValue> get(Format format) {
            return wanted.apply(format).stream()
                    .filter(values -> canShow(format, values))
                    .findFirst()
                    .orElseGet(() -> List.of(format.sample()));
        }

        /** Another record may be listening for it. */
        @Override
        public List<? extends FormatValue> skipped(Format format) {
            return get(format);
        }
    }

    /** An empty text could not be told from no reply, or from the spacing around it. */
    private static boolean canShow(Format format, List<? extends FormatValue> values) {
        try {
            return !values.isEmpty()
                    && values.stream()
                            .noneMatch(value -> format.printReply(value, false).isEmpty());
        } catch (FormatException e) {
            return false;
        }
    }

    /** With MaxInput and no terminator, only a reply of that length is whole. */
    private static List<String> spellings(InMessage message, ValueSource source, SystemVariables settings) {
        try {
            String reply = message.print(source).latin1();
            Bytes end = settings.inTerminator();
            long missing = settings.maxInput() - reply.length();
            if (missing <= 0 || missing > Short.MAX_VALUE || (end != null && end.length() > 0)) {
                return List.of(reply);
            }
            String spaces = " ".repeat((int) missing);
            return List.of(reply + spaces, spaces + reply, reply + "0".repeat((int) missing), reply);
        } catch (FormatException e) {
            return List.of();
        }
    }
}
