package io.kicker.models.shared;

import io.kicker.models.LinkModel;
import io.kicker.models.Metric;
import io.kicker.models.Parameter;
import io.kicker.models.Scenario;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.models.internal.parts.OrderedLink;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A model with values for some of its constants and settings: what a name such as {@code fnp} or {@code wan}, or a
 * link file, stands for.
 */
public record Profile(String name, String summary, LinkModel model, Map<String, String> presets) {
    public static final long DEFAULT_SEED = 1;

    public Profile {
        presets = Map.copyOf(presets);
    }

    static Profile uncalibrated(LinkModel model) {
        return new Profile(model.name(), model.summary(), model, Map.of());
    }

    Profile renamed(String newName) {
        return new Profile(newName, summary, model, presets);
    }

    /** A copy with some constants or settings changed. */
    public Profile with(Map<String, String> changes) {
        var changed = new HashMap<>(presets);
        changed.putAll(changes);
        Values.of(parameters(), changed);
        return new Profile(name, summary, model, changed);
    }

    /** A copy whose constants are the model's first guesses. */
    public Profile withoutCalibration() {
        var settings = new HashMap<>(presets);
        model.constants().forEach(constant -> settings.remove(constant.name()));
        return new Profile(name, summary, model, settings);
    }

    /** The link's settings, then the constants. */
    public List<Parameter> parameters() {
        return withConstants(model.settings());
    }

    /** What a scenario takes: its own parameters, then the constants. */
    public List<Parameter> parameters(String scenario) {
        return withConstants(scenario(scenario).parameters());
    }

    private List<Parameter> withConstants(List<Parameter> own) {
        return Stream.concat(own.stream(), model.constants().stream()).toList();
    }

    /** The value that a parameter has unless another is given; empty text if it has none. */
    public String valueOf(Parameter parameter) {
        String preset = presets.get(parameter.name());
        return preset != null ? preset : parameter.fallback().orElse("");
    }

    public List<Scenario> scenarios() {
        return Stream.concat(model.scenarios().stream(), Stream.of(TrafficScenario.over(model)))
                .toList();
    }

    public Scenario scenario(String wanted) {
        List<Scenario> all = scenarios();
        List<String> names = all.stream().map(Scenario::name).toList();
        if (!names.contains(wanted)) {
            throw new IllegalArgumentException(
                    name + " has no scenario '" + wanted + "'; it has " + String.join(", ", names));
        }
        return all.get(names.indexOf(wanted));
    }

    /** The settings that were given a value, but that a scenario does not take. */
    public List<String> settingsIgnoredBy(String scenario) {
        List<String> taken = parameters(scenario).stream().map(Parameter::name).toList();
        return model.settings().stream()
                .map(Parameter::name)
                .filter(setting -> presets.containsKey(setting) && !taken.contains(setting))
                .toList();
    }

    public OrderedLink open(Simulation simulation) {
        return new OrderedLink(model.open(simulation, Values.of(parameters(), presets)));
    }

    /** Runs a scenario in virtual time. The presets count as far as the scenario has parameters of their names. */
    public Outcome run(String scenario, Map<String, String> given, long seed) {
        List<Parameter> parameters = parameters(scenario);
        var values = new HashMap<>(presets);
        values.keySet().retainAll(parameters.stream().map(Parameter::name).toList());
        values.putAll(given);
        var simulation = new Simulation(seed);
        List<Metric> metrics = scenario(scenario).experiment().run(simulation, Values.of(parameters, values));
        for (Metric metric : metrics) {
            if (!Double.isFinite(metric.value())) {
                throw new IllegalArgumentException(
                        "with these values " + metric.name() + " has no finite result: does the link take any time?");
            }
        }
        return new Outcome(metrics, simulation.meters());
    }
}
