package io.kicker.services.gather.shared;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.ScalarType;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A member that has different values in two sets of them. A value is null where the member is missing or absent. */
public record Difference(
        String name, @Nullable Object first, @Nullable Object second) {
    /** In the order of the first, and then of the second. Numbers differ if they are further apart than the tolerance. */
    public static List<Difference> between(Map<String, Any> first, Map<String, Any> second, double tolerance) {
        var names = new LinkedHashSet<>(first.keySet());
        names.addAll(second.keySet());
        return names.stream()
                .map(name -> new Difference(
                        name,
                        first.getOrDefault(name, Any.EMPTY).value(),
                        second.getOrDefault(name, Any.EMPTY).value()))
                .filter(pair -> !isSame(pair.first, pair.second, tolerance))
                .toList();
    }

    /** The second number less the first, if both are numbers. */
    public @Nullable Double change() {
        return first instanceof Number a && second instanceof Number b && isFinite(a) && isFinite(b)
                ? exact(b).subtract(exact(a)).doubleValue()
                : null;
    }

    /** Whether the second is what a member makes of the first when it is put: a float, text, or an enum's index. */
    public boolean isConversion() {
        return first != null && second != null && allPairs(first, second, Difference::becomes);
    }

    private static boolean becomes(Object put, Object held) {
        if (put instanceof Number number && held instanceof Number kept) {
            return isSame(put, held, 0) || (number instanceof Double && number.floatValue() == kept.doubleValue());
        } else if (put instanceof String && held instanceof String) {
            return put.equals(held);
        }
        try {
            return becomes(ScalarType.DOUBLE.convert(put), ScalarType.DOUBLE.convert(held));
        } catch (IllegalArgumentException e) {
            // An enum's label, which the member would have refused if it had no such state.
            return put instanceof String;
        }
    }

    private static boolean isSame(@Nullable Object first, @Nullable Object second, double tolerance) {
        if (first == null || second == null) {
            return Objects.equals(first, second);
        }
        return allPairs(first, second, (a, b) -> isNear(a, b, tolerance));
    }

    private static boolean isNear(Object first, Object second, double tolerance) {
        if (first instanceof Number a && second instanceof Number b && isFinite(a) && isFinite(b)) {
            return exact(a).subtract(exact(b)).abs().compareTo(BigDecimal.valueOf(tolerance)) <= 0;
        }
        return PvJson.write(first).equals(PvJson.write(second));
    }

    private static boolean allPairs(Object first, Object second, BiPredicate<Object, Object> test) {
        List<Object> a = first instanceof Array array ? array.toList() : List.of(first);
        List<Object> b = second instanceof Array array ? array.toList() : List.of(second);
        return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> test.test(a.get(i), b.get(i)));
    }

    private static boolean isFinite(Number number) {
        return Double.isFinite(number.doubleValue());
    }

    /** As it is written in a snapshot, which keeps all the digits of a long and none that a float lacks. */
    private static BigDecimal exact(Number number) {
        return new BigDecimal(number.toString());
    }
}
