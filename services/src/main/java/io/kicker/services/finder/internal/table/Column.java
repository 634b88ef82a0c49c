package io.kicker.services.finder.internal.table;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What one column of a table holds. */
record Column(Use use, String heading) {
    static final String NAME_HEADING = "PV";
    static final String OWNER_HEADING = "owner";
    static final String TAGS_HEADING = "tags";

    /** In front of a heading, makes it a property's name whatever else it would mean. */
    private static final String PROPERTY_PREFIX = "property:";

    /** In order of preference, since beside a column of PVs, "name" is usually an element's. */
    private static final List<String> NAME_HEADINGS = List.of("pv", "pvname", "channel", "channelname", "name");

    enum Use {
        NAME,
        OWNER,
        TAGS,
        PROPERTY,
        SKIPPED,
        UNNAMED
    }

    /** Which heading is the name's, or -1. */
    static int nameIndex(List<String> headings, @Nullable String nameColumn) {
        if (nameColumn != null && headings.contains(nameColumn)) {
            return headings.indexOf(nameColumn);
        }
        List<String> plain = headings.stream().map(Column::plain).toList();
        List<String> wanted = nameColumn == null ? NAME_HEADINGS : List.of(plain(nameColumn));
        return wanted.stream()
                .mapToInt(plain::indexOf)
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(-1);
    }

    static List<Column> of(List<String> headings, int nameIndex) {
        var columns = new ArrayList<Column>();
        var seen = new HashSet<Column>();
        for (String heading : headings) {
            Column column = columns.size() == nameIndex ? new Column(Use.NAME, heading) : of(heading);
            if (!seen.add(column) && (column.use == Use.PROPERTY || column.use == Use.OWNER)) {
                throw FinderException.invalid("there are two columns named " + ItemTexts.quote(heading));
            }
            columns.add(column);
        }
        return columns;
    }

    static Column of(String heading) {
        if (heading.startsWith(PROPERTY_PREFIX)) {
            return new Column(Use.PROPERTY, Cells.unguard(heading.substring(PROPERTY_PREFIX.length())));
        }
        return switch (heading.toLowerCase(Locale.ROOT)) {
            case OWNER_HEADING -> new Column(Use.OWNER, OWNER_HEADING);
            case TAGS_HEADING, "tag" -> new Column(Use.TAGS, heading);
            case "-" -> new Column(Use.SKIPPED, heading);
            case "" -> new Column(Use.UNNAMED, heading);
            default -> new Column(Use.PROPERTY, Cells.unguard(heading));
        };
    }

    /** The heading that reads back as this property. */
    static String headingOf(String property) {
        String heading = Cells.guard(property);
        boolean readsBack = of(heading).equals(new Column(Use.PROPERTY, property)) && !heading.contains("=");
        return readsBack ? heading : PROPERTY_PREFIX + heading;
    }

    private static String plain(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replace(" ", "")
                .replace("_", "")
                .replace("-", "");
    }
}
