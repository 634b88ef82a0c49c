package io.kicker.bench.internal.finder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A made-up directory. Each item has a rank, which scatters evenly over the order in which items are stored, and
 * runs of ranks share a property's value. So a query's matches lie all over the store, and their number is known.
 */
record SampleDirectory(int items) {
    static final String OWNER = "physics";
    static final List<String> PROPERTIES =
            List.of("sEnd", "elemName", "girder", "family", "section", "elemType", "handle");

    /** How many items share a value of each of the first properties. */
    private static final List<Integer> GROUP_SIZES = List.of(1, 10, 100, 1400, 10_000);

    private static final List<String> TYPES = List.of("BPM", "HCOR", "VCOR", "QUAD", "SEXT", "BEND", "GAUGE");
    private static final List<String> HANDLES = List.of("READBACK", "SETPOINT", "STATUS");
    private static final int CELLS = 30;

    /** A prime, so that multiplying by it shuffles any smaller directory. */
    private static final long SHUFFLE = 2_654_435_761L;

    /** A query for the items whose property has any of the values. */
    record Query(String property, List<String> values) {
        boolean isMetBy(String value) {
            return values.contains(value);
        }

        Map<String, String> arguments() {
            return Map.of(property, String.join("|", values));
        }
    }

    String name(int item) {
        return "SR:C" + (10 + item % CELLS) + "-MG{PS:" + item / CELLS + "}I:Sp1-SP";
    }

    /** In the order of {@link #PROPERTIES}. */
    List<String> values(int item) {
        int rank = (int) (item * SHUFFLE % items);
        var values = new ArrayList<String>();
        for (int property = 0; property < GROUP_SIZES.size(); property++) {
            values.add(value(property, rank / GROUP_SIZES.get(property)));
        }
        values.add(TYPES.get(rank % TYPES.size()));
        values.add(HANDLES.get(rank % HANDLES.size()));
        return values;
    }

    /** The lines of a file for {@code kicker finder import}. No cell needs quotes. */
    Stream<String> csv() {
        return Stream.concat(
                Stream.of("name,owner," + String.join(",", PROPERTIES)),
                IntStream.range(0, items)
                        .mapToObj(item -> name(item) + "," + OWNER + "," + String.join(",", values(item))));
    }

    /** A query with exactly this many results. Consecutive numbers give different ones, until all have been used. */
    Query query(int results, long number) {
        int property = GROUP_SIZES.size() - 1;
        while (results % GROUP_SIZES.get(property) != 0) {
            property--;
        }
        int wholeGroups = items / GROUP_SIZES.get(property);
        var values = new ArrayList<String>();
        for (int i = 0; i < results / GROUP_SIZES.get(property); i++) {
            values.add(value(property, (int) ((number % wholeGroups * SHUFFLE + i) % wholeGroups)));
        }
        return new Query(PROPERTIES.get(property), values);
    }

    private static String value(int property, int group) {
        return property == 0
                ? Double.toString(group / 1000.0)
                : PROPERTIES.get(property).charAt(0) + Integer.toString(group);
    }
}
