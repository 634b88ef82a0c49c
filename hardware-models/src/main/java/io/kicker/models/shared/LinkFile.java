package io.kicker.models.shared;

import io.kicker.ioc.file.Table;
import io.kicker.models.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file that describes a link: lines of {@code key = value}, with comments after {@code #}. */
public final class LinkFile {
    private static final String VERSION = "1";

    private final String source;
    private final Map<String, Line> lines = new LinkedHashMap<>();

    private record Line(int number, String value) {}

    private LinkFile(String source) {
        this.source = source;
    }

    /**
     * Reads a file's text.
     *
     * @param models finds the model that the file names
     */
    static Profile parse(String source, String text, Function<String, Profile> models) {
        var file = new LinkFile(source);
        List<String> all = text.lines().toList();
        for (int i = 0; i < all.size(); i++) {
            file.add(i + 1, all.get(i));
        }
        return file.profile(models);
    }

    private void add(int number, String text) {
        String entry = Table.trim(text.replaceFirst("#.*", ""));
        int equals = entry.indexOf('=');
        if (equals > 0) {
            String key = Table.trim(entry.substring(0, equals));
            String value = Table.trim(entry.substring(equals + 1)).replaceFirst("^\"(.*)\"$", "$1");
            Line earlier = lines.put(key, new Line(number, value));
            if (earlier != null) {
                throw fault(number, key + " is already set on line " + earlier.number(), null);
            }
        } else if (!entry.isEmpty()) {
            throw fault(number, "expected key = value", null);
        }
    }

    private Profile profile(Function<String, Profile> models) {
        Line version = lines.remove("version");
        if (version != null && !version.value().equals(VERSION)) {
            throw fault(
                    version.number(),
                    "this Kicker reads version " + VERSION + " of the format, not " + version.value(),
                    null);
        }
        Line model = lines.remove("model");
        if (model == null) {
            throw new IllegalArgumentException(
                    source + ": there is no line that names the model, like model = generic");
        }
        Line summary = lines.remove("summary");
        Profile profile = at(model, () -> models.apply(model.value()));
        for (var entry : lines.entrySet()) {
            Profile sofar = profile;
            profile = at(
                    entry.getValue(),
                    () -> sofar.with(Map.of(entry.getKey(), entry.getValue().value())));
        }
        String described = summary == null ? profile.summary() : summary.value();
        return new Profile(profile.name(), described, profile.model(), profile.presets());
    }

    private Profile at(Line line, Supplier<Profile> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw fault(line.number(), String.valueOf(e.getMessage()), e);
        }
    }

    private IllegalArgumentException fault(int line, String message, @Nullable Throwable cause) {
        return new IllegalArgumentException(source + ":" + line + ": " + message, cause);
    }

    /** The file for a profile. Settings that it leaves at their defaults are comments. */
    public static String format(Profile profile) {
        var text = new StringBuilder();
        text.append("version = " + VERSION + "\nmodel = " + profile.model().name() + "\n");
        text.append("summary = " + profile.summary() + "\n");
        section(text, "Settings", profile.model().settings(), profile);
        section(text, "Constants", profile.model().constants(), profile);
        return text.toString();
    }

    private static void section(StringBuilder text, String title, List<Parameter> parameters, Profile profile) {
        if (!parameters.isEmpty()) {
            text.append("\n# " + title + "\n");
        }
        for (Parameter parameter : parameters) {
            String mark = profile.presets().containsKey(parameter.name()) ? "" : "# ";
            String entry = mark + parameter.name() + " = " + profile.valueOf(parameter);
            text.append("%-30s # %s (%s)".formatted(entry, parameter.summary(), parameter.range()));
            text.append('\n');
        }
    }
}
