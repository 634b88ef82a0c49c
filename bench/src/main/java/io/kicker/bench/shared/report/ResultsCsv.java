package io.kicker.bench.shared.report;

import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.RowKey;
import io.kicker.bench.internal.result.Section;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes {@code results.csv}: a line for each metric of each row, and one for each row that has none. */
public final class ResultsCsv {
    private static final String HEADER = "suite,test,series,size,server,status,metric,value,low,high,rounds,note";

    private ResultsCsv() {}

    public static String write(Results results) {
        var lines = new ArrayList<>(List.of(HEADER));
        for (Section suite : results.suites()) {
            for (Row row : suite.rows()) {
                RowKey key = row.key();
                String start = Stream.of(
                                suite.name(), key.test(), key.series(), key.size(), key.server(), word(row.status()))
                        .map(cell -> text(cell.toString()))
                        .collect(Collectors.joining(","));
                String warnings = row.warnings().stream().map(ResultsCsv::word).collect(Collectors.joining(" "));
                String note = text(Objects.requireNonNullElse(row.reason(), warnings));
                if (row.metrics().isEmpty()) {
                    lines.add(start + ",,,,,," + note);
                }
                row.metrics().forEach((metric, estimate) -> {
                    String figures =
                            number(estimate.value()) + "," + number(estimate.low()) + "," + number(estimate.high());
                    lines.add(String.join(
                            ",",
                            start,
                            text(metric),
                            figures,
                            "" + estimate.samples().size(),
                            note));
                });
            }
        }
        return String.join("\r\n", lines) + "\r\n";
    }

    private static String number(@Nullable Double value) {
        return value == null || !Double.isFinite(value)
                ? ""
                : BigDecimal.valueOf(value).toPlainString();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A reason may quote a server's output, which a spreadsheet must not take for a formula. */
    private static String text(String cell) {
        String inert = cell.matches("(?s)\\s*[-=+@].*") ? "'" + cell : cell;
        return inert.matches("[^\",;\\r\\n\\t]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
    }
}
