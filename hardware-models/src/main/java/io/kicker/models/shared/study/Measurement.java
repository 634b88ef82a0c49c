package io.kicker.models.shared.study;

import java.util.Map;

/**
 * One measured figure, and the experiment that gave it.
 *
 * @param origin the file and line, for messages
 * @param model empty if the file does not say
 * @param unit empty if the file does not say
 * @param low with {@code high}, the range that the figure stands for
 */
public record Measurement(
        String origin,
        String id,
        String model,
        String scenario,
        Map<String, String> parameters,
        String metric,
        double value,
        String unit,
        double low,
        double high,
        Role role) {

    /** What a row may be used for. */
    public enum Role {
        /** Calibration. */
        FIT,
        /** Held back from calibration, and scored. */
        PREDICT,
        /** Neither. */
        NOTE
    }

    /** How far a result lies outside the range, as a share of the value; negative if below. */
    public double miss(double result) {
        return (result - Math.max(low, Math.min(high, result))) / Math.abs(value);
    }

    Measurement heldBack() {
        return new Measurement(origin, id, model, scenario, parameters, metric, value, unit, low, high, Role.PREDICT);
    }
}
