package io.kicker.system.fuzz;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells a deliberate refusal from an exception that only happens to be of the same class. */
final class Refusals {
    /** What the JDK and Jackson say when Kicker has failed to look first. */
    private static final List<String> FOREIGN = List.of(
            "For input string",
            "Cannot invoke",
            "out of bounds for length",
            "java.lang.",
            "java.util.",
            "cannot be cast to",
            "StreamReadConstraints",
            "Illegal Capacity");

    private Refusals() {}

    /** The result, or nothing if Kicker's own code threw an {@link IllegalArgumentException} that names a cause. */
    static <T> Optional<T> attempt(byte[] input, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (IllegalArgumentException e) {
            if (!e.getStackTrace()[0].getClassName().startsWith("io.kicker.")) {
                throw e;
            }
            requireClear(input, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** A message may quote its input, so words that are in the input prove nothing. */
    static void requireClear(byte[] input, String message) {
        if (message.isBlank()
                || message.equals("null")
                || FOREIGN.stream()
                        .anyMatch(words ->
                                message.contains(words) && !Target.text(input).contains(words))) {
            throw new AssertionError("an unclear refusal: " + message);
        }
    }
}
