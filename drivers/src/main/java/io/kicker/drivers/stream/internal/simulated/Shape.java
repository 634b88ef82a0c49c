package io.kicker.drivers.stream.internal.simulated;

import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Format;
import io.kicker.drivers.stream.internal.format.Part;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes messages as text that is equal for messages of the same form. */
final class Shape {
    /** Stands for a format. No byte has this code. */
    static final char FORMAT = '\u0100';

    private static final Pattern WIDTH_AND_REGEX = Pattern.compile("(?s)%[-+*#0 ?=!]*+(\\d*+)(?:\\.\\d*+)?(/.*)?");

    private Shape() {}

    static List<Format> formats(List<Part> parts) {
        return parts.stream()
                .filter(Format.class::isInstance)
                .map(Format.class::cast)
                .toList();
    }

    /** Whether a format prints one of the redirections that choose a channel. */
    static boolean isChannel(Format format, Set<String> channels) {
        return format.redirection() != null && channels.contains(format.redirection());
    }

    /** Its text without spaces at the end, and its formats with the records that they print. */
    static String ofRequest(List<Part> parts) {
        return join(parts, format -> Objects.requireNonNullElse(format.redirection(), ""))
                .replaceFirst(" +\\z", "");
    }

    /** Its text without spacing, and how far its formats reach. Records differ in which of them they skip. */
    static String ofReply(List<Part> parts) {
        return join(parts, Shape::reach).replace(" ", "");
    }

    private static String reach(Format format) {
        Matcher spec = WIDTH_AND_REGEX.matcher(format.toString());
        return spec.lookingAt() ? spec.group(1) + Objects.requireNonNullElse(spec.group(2), "") : "";
    }

    private static String join(List<Part> parts, Function<Format, String> detail) {
        var text = new StringBuilder();
        for (Part part : parts) {
            if (part instanceof FixedPart.Literal literal) {
                text.append(literal.bytes().latin1());
            } else if (part instanceof FixedPart.AnyByte) {
                text.append('?');
            } else if (part instanceof Format format) {
                text.append(FORMAT).append(detail.apply(format)).append(FORMAT);
            }
        }
        return text.toString();
    }
}
