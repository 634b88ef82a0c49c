package io.kicker.cli.internal.model;

import io.kicker.models.shared.study.Measurement;
import io.kicker.models.shared.study.Measurement.Role;
import io.kicker.models.shared.study.Validation;
import io.kicker.text.Columns;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Prints measured figures beside simulated ones. */
record ValidationReport(Validation validation) {
    private static final List<Role> SCORED = List.of(Role.FIT, Role.PREDICT);

    private record Summary(
            long rows, @Nullable Double meanError, @Nullable Double worstError) {}

    void print(String measuredHeading, PrintWriter out) {
        var table = new ArrayList<List<String>>();
        table.add(List.of("row", "role", measuredHeading, "simulated", "unit", "error"));
        for (Validation.Row row : validation.rows()) {
            Measurement measured = row.measured();
            table.add(List.of(
                    measured.id().replaceAll("\\p{Cntrl}", "?"),
                    name(measured.role()),
                    TextPlot.number(measured.value()),
                    row.simulated().isPresent()
                            ? TextPlot.number(row.simulated().getAsDouble())
                            : "-",
                    measured.unit().replaceAll("\\p{Cntrl}", "?"),
                    row.error().isPresent() ? percent(row.error().getAsDouble()) : ""));
        }
        Columns.align(table).forEach(out::println);
        for (Role role : SCORED) {
            DoubleSummaryStatistics errors = validation.errors(role);
            if (errors.getCount() > 0) {
                out.printf(
                        "%s: %d, mean error %s, worst %s%n",
                        role == Role.FIT ? "Fit rows" : "Rows held back",
                        errors.getCount(),
                        percent(errors.getAverage()),
                        percent(errors.getMax()));
            }
        }
    }

    /** Errors are in percent. */
    Map<String, Object> toJson() {
        var json = new LinkedHashMap<String, Object>();
        for (Role role : SCORED) {
            DoubleSummaryStatistics errors = validation.errors(role);
            boolean none = errors.getCount() == 0;
            json.put(
                    name(role),
                    new Summary(errors.getCount(), none ? null : errors.getAverage(), none ? null : errors.getMax()));
        }
        json.put(
                "rows", validation.rows().stream().map(ValidationReport::toJson).toList());
        return json;
    }

    private static Map<String, @Nullable Object> toJson(Validation.Row row) {
        var json = new LinkedHashMap<String, @Nullable Object>();
        json.put("id", row.measured().id());
        json.put("role", name(row.measured().role()));
        json.put("metric", row.measured().metric());
        json.put("unit", row.measured().unit());
        json.put("measured", row.measured().value());
        json.put("simulated", orNull(row.simulated()));
        json.put("error", orNull(row.error()));
        return json;
    }

    private static @Nullable Double orNull(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }

    private static String name(Role role) {
        return role.name().toLowerCase(Locale.ROOT);
    }

    private static String percent(double value) {
        return String.format(Locale.ROOT, "%.1f%%", value);
    }
}
