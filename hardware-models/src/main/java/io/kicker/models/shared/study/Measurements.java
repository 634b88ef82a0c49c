package io.kicker.models.shared.study;

import io.kicker.ioc.file.Sheet;
import io.kicker.ioc.file.Sheet.Row;
import io.kicker.models.internal.parts.ModelFiles;
import io.kicker.models.shared.Pairs;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads files of measurements. */
public final class Measurements {
    private static final List<String> REQUIRED = List.of("scenario", "parameters", "metric", "value");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    private static final int MAX_ROWS = 2000;

    private Measurements() {}

    /** The figures from the four papers. */
    public static List<Measurement> published() {
        String name = "measurements.csv";
        return parse(name, ModelFiles.beside(Measurements.class, name).orElseThrow());
    }

    public static List<Measurement> read(Path file) {
        return parse(file.toString(), ModelFiles.read(file));
    }

    /** The rows that are about a profile's model, or name none. */
    public static List<Measurement> about(Profile profile, List<Measurement> rows) {
        List<String> names = List.of("", profile.name(), profile.model().name());
        List<Measurement> found =
                rows.stream().filter(row -> names.contains(row.model())).toList();
        if (found.stream().allMatch(row -> row.role() == Role.NOTE)) {
            throw new IllegalArgumentException("the measurements have no rows to score " + profile.name() + " on");
        }
        return found;
    }

    static List<Measurement> parse(String source, String text) {
        List<Row> rows;
        try {
            rows = Sheet.read(text, REQUIRED, List.of("value", "low", "high"))
                    .orElseThrow(() ->
                            new IllegalArgumentException("no line has the headings " + String.join(", ", REQUIRED)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
        }
        if (rows.size() > MAX_ROWS) {
            throw new IllegalArgumentException(source + ": there are more than " + MAX_ROWS + " rows");
        }
        var measurements = new ArrayList<Measurement>();
        for (Row row : rows) {
            String origin = source + ":" + row.line();
            try {
                measurements.add(measurement(origin, row));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(origin + ": " + e.getMessage(), e);
            }
        }
        return measurements;
    }

    private static Measurement measurement(String origin, Row row) {
        double value = number(row, "value");
        double low = row.text("low").isEmpty() ? value : number(row, "low");
        double high = row.text("high").isEmpty() ? value : number(row, "high");
        Role role = role(row.text("role"));
        if (low > value || value > high) {
            throw new IllegalArgumentException("the value must lie between low and high");
        } else if (value == 0 && role != Role.NOTE) {
            throw new IllegalArgumentException("a value of 0 has no relative error; give the row the role note");
        }
        return new Measurement(
                origin,
                row.text("id").isEmpty() ? "line " + row.line() : row.text("id"),
                row.text("model"),
                row.text("scenario"),
                Pairs.parse(List.of(row.text("parameters").split(";", -1))),
                row.text("metric"),
                value,
                row.text("unit"),
                low,
                high,
                role);
    }

    private static double number(Row row, String column) {
        String text = row.text(column);
        if (text.length() > 100 || !NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException(column + " must be a number like 1234.5, not '" + text + "'");
        }
        return Double.parseDouble(text);
    }

    private static Role role(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "fit", "" -> Role.FIT;
            case "predict" -> Role.PREDICT;
            case "note" -> Role.NOTE;
            default -> throw new IllegalArgumentException("role must be fit, predict or note, not '" + text + "'");
        };
    }
}
