package io.kicker.ioc.internal.record.link;

import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.LinkField.Role;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON links. Reading has no effects, so it also serves to check them. */
final class JsonLinks {
    private static final int DEEPEST = 32;

    private final Engine engine;
    private final LinkTargets targets;
    private final Map<String, AtomicBoolean> states;

    JsonLinks(Engine engine, LinkTargets targets, Map<String, AtomicBoolean> states) {
        this.engine = engine;
        this.targets = targets;
        this.states = states;
    }

    /**
     * Gives what makes the link.
     *
     * @throws IllegalArgumentException with the cause, if the text is faulty
     */
    Function<LinkSite, RecordLink> parse(String text, Role role) {
        return parse(JsonReader.readJson5(text, engine.settings()), role, 1);
    }

    private Function<LinkSite, RecordLink> parse(@Nullable Object json, Role role, int depth) {
        if (!(json instanceof JsonObject link) || link.size() != 1) {
            throw new IllegalArgumentException("a JSON link is an object with one key, its type, as in {pva:\"name\"}");
        } else if (depth > DEEPEST) {
            throw new IllegalArgumentException("JSON links nest at most " + DEEPEST + " deep");
        }
        String type = link.keySet().iterator().next();
        Object settings = link.get(type);
        if (role == Role.FORWARD && (type.equals("calc") || type.equals("state"))) {
            throw new IllegalArgumentException("a " + type + " link cannot be a forward link");
        }
        return switch (type) {
            case "pva" -> {
                var options = new PvaOptions(settings);
                yield site -> options.pv().isEmpty()
                        ? new RecordLink(site.spec())
                        : new PvaLink(site, targets, role, options);
            }
            case "calc" ->
                new CalcSettings(settings, role, engine.settings(), (inner, its) -> parse(inner, its, depth + 1))
                        ::makeAt;
            case "state" -> state(settings);
            case "debug", "trace" -> parse(settings, role, depth + 1);
            case "const" -> throw new IllegalArgumentException("within another link, a const can only be an argument");
            default ->
                throw new IllegalArgumentException(
                        "there is no link of type " + type + "; the types are calc, const, pva and state");
        };
    }

    private Function<LinkSite, RecordLink> state(@Nullable Object settings) {
        if (!(settings instanceof String text)) {
            throw new IllegalArgumentException("a state link takes the name of a state, as a string");
        }
        boolean inverted = text.length() > 1 && text.startsWith("!");
        String name = text.substring(inverted ? 1 : 0);
        return site -> new StateLink(site.spec(), states.computeIfAbsent(name, key -> new AtomicBoolean()), inverted);
    }
}
