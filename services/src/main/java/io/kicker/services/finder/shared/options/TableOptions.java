package io.kicker.services.finder.shared.options;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a table. Whatever is null or empty is worked out from the file, but for decimal commas.
 *
 * @param columns the names of the columns, for a table that has no header; {@code -} passes over one
 */
public record TableOptions(
        @Nullable String nameColumn,
        List<String> columns,
        @Nullable Character separator,
        @Nullable Boolean decimalComma) {
    public static final TableOptions NONE = new TableOptions(null, List.of(), null, null);
}
