package io.kicker.ioc.internal.serving.filter;

import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.limit.Limit;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The filters of one channel. Whatever their order in its name, those that reshape the value come last, as in Base. */
public final class Filters {
    /** The most characters that the filters in a name may have. */
    private static final Limit LENGTH = Limit.of("EPICS_KICKER_MAX_FILTER_CHARACTERS", 1000);

    private final List<Filter> chain = new ArrayList<>();
    private Description description;

    /**
     * Fits filters to a field.
     *
     * @param text {@code [first:step:last]}, a JSON object, or one after the other
     * @param states finds the states that {@code sync} names
     * @throws IllegalArgumentException with what is wrong with the text
     */
    public Filters(String text, Description field, Engine engine, Function<String, @Nullable AtomicBoolean> states) {
        description = field;
        List<Filter> named = parse(text, engine, states);
        named.sort(Comparator.comparing(filter -> filter instanceof Slice || filter instanceof StampAsValue));
        for (Filter filter : named) {
            if (filter instanceof Slice && (description.kind() != Kind.ARRAY || description.capacity() < 2)) {
                continue;
            }
            chain.add(filter);
            description = filter.describe(description);
        }
    }

    /**
     * Fits filters to a field that is only ever read, so that the states which they name do not matter.
     *
     * @throws IllegalArgumentException with what is wrong with the text
     */
    public static Filters forReading(String text, Description field, Engine engine) {
        return new Filters(text, field, engine, name -> new AtomicBoolean());
    }

    /** Finds the faults that do not depend on the field, or on which states exist. */
    public static void check(String text, Engine engine) {
        parse(text, engine, name -> new AtomicBoolean());
    }

    private static List<Filter> parse(String text, Engine engine, Function<String, @Nullable AtomicBoolean> states) {
        engine.settings().check(LENGTH, text.length(), "filters may have at most", "characters");
        List<Filter> filters = new ArrayList<>();
        int brace = text.contains("{") ? text.indexOf('{') : text.length();
        if (brace > 0) {
            filters.add(Slice.ofShorthand(text.substring(0, brace)));
        }
        if (brace < text.length()) {
            var named =
                    (JsonObject) Objects.requireNonNull(JsonReader.readJson5(text.substring(brace), engine.settings()));
            named.members().forEach(member -> filters.add(create(member, engine, states)));
        }
        return filters;
    }

    private static Filter create(
            JsonObject.Member member, Engine engine, Function<String, @Nullable AtomicBoolean> states) {
        if (!(member.value() instanceof JsonObject settings)) {
            throw new IllegalArgumentException("the settings of filter " + member.key() + " must be in braces");
        }
        var options = new FilterOptions(member.key(), settings.members());
        Filter filter = switch (member.key()) {
            case "arr" -> Slice.of(options);
            case "dbnd" -> Deadband.of(options);
            case "dec" -> Decimation.of(options);
            case "sync" -> Synchronised.of(options, states);
            case "ts" -> StampAsValue.of(options, engine.clock());
            case "utag" -> TagMatch.of(options);
            default -> throw options.fault("there are only arr, dbnd, dec, sync, ts and utag");
        };
        options.checkAllTaken();
        return filter;
    }

    /** What comes out of the filters. */
    public Description describe() {
        return description;
    }

    /** Whether only a part of an array comes out. */
    public boolean slices() {
        return chain.stream().anyMatch(Slice.class::isInstance);
    }

    /** Filters a value that was read, which is never dropped. */
    public void convert(Sample sample) {
        for (Filter filter : chain) {
            filter.convert(sample);
        }
    }

    /** Begins a subscription. The test filters each update in place, and says whether it is to be sent. */
    public Predicate<Sample> start() {
        Predicate<Sample> all = update -> true;
        for (Filter filter : chain) {
            all = all.and(filter.start());
        }
        return all;
    }
}
