package io.kicker.models.shared.study;

import io.kicker.models.Parameter;
import io.kicker.models.shared.Profile;
import io.kicker.models.shared.study.Measurement.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A model calibrated on the {@code fit} rows of some measurements, and scored on all of them.
 *
 * @param varied the constants that were fitted
 * @param unconstrained those that no {@code fit} row depends on, which keep their values
 */
public record Fit(Profile profile, List<String> varied, List<String> unconstrained, Validation validation) {
    private static final int HOLD_BACK_EVERY = 3;

    /**
     * Calibrates a model. If no row is marked {@code predict}, every third is held back.
     *
     * @param vary the constants to fit; if empty, all that are above zero
     */
    public static Fit of(Profile start, List<Measurement> measurements, List<String> vary, long seed) {
        List<Measurement> rows = withSomeHeldBack(measurements);
        List<Measurement> training =
                rows.stream().filter(row -> row.role() == Role.FIT).toList();
        if (training.isEmpty()) {
            throw new IllegalArgumentException("there are no rows with the role fit for " + start.name());
        }
        Validation.of(start, rows, seed); // finds faulty rows before the long part

        List<Parameter> chosen = choose(start, vary);
        var calibration = new Calibration(start, chosen, training, seed);
        Profile fitted = calibration.solve();
        List<String> varied = calibration.varied();
        return new Fit(
                fitted,
                varied,
                chosen.stream()
                        .map(Parameter::name)
                        .filter(name -> !varied.contains(name))
                        .toList(),
                Validation.of(fitted, rows, seed));
    }

    private static List<Measurement> withSomeHeldBack(List<Measurement> rows) {
        if (rows.stream().anyMatch(row -> row.role() == Role.PREDICT)) {
            return rows;
        }
        var split = new ArrayList<Measurement>();
        int scored = 0;
        for (Measurement row : rows) {
            split.add(row.role() == Role.FIT && ++scored % HOLD_BACK_EVERY == 0 ? row.heldBack() : row);
        }
        return split;
    }

    private static List<Parameter> choose(Profile profile, List<String> vary) {
        List<Parameter> constants = profile.model().constants();
        List<Parameter> positive = constants.stream()
                .filter(constant ->
                        constant.isNumber() && !profile.valueOf(constant).isEmpty())
                .filter(constant -> Double.parseDouble(profile.valueOf(constant)) > 0)
                .toList();
        for (String name : vary) {
            if (constants.stream().noneMatch(constant -> constant.name().equals(name))) {
                throw new IllegalArgumentException("there is no constant '" + name + "'; " + profile.name() + " has "
                        + constants.stream().map(Parameter::name).collect(Collectors.joining(", ")));
            } else if (positive.stream().noneMatch(constant -> constant.name().equals(name))) {
                throw new IllegalArgumentException(
                        name + " needs a first guess above 0, as in " + profile.name() + "," + name + "=1");
            }
        }
        return positive.stream()
                .filter(constant -> vary.isEmpty() || vary.contains(constant.name()))
                .toList();
    }
}
