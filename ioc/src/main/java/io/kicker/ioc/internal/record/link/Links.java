package io.kicker.ioc.internal.record.link;

import io.kicker.channel.Source;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.ExternalLinks;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkField.Role;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.network.Network;
import io.kicker.text.JsonObject;
import io.kicker.text.JsonReader;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes one database's Channel Access and JSON links. As in Base, none connects until the IOC runs. */
public final class Links implements ExternalLinks, AutoCloseable {
    private static final int DEEPEST = 32;

    private final Engine engine;
    private final LinkTargets targets;
    private final Map<String, AtomicBoolean> states;

    private Links(Database database, Source channels) {
        engine = database.engine();
        targets = new LinkTargets(engine, channels);
        states = database.baseDevices().states();
    }

    /**
     * Takes on the links of a database that has yet to be loaded.
     *
     * @param channels all the PVs of the IOC, which links reach without the network
     */
    public static Links serve(Database database, Source channels) {
        var links = new Links(database, channels);
        database.engine().setExternalLinks(links);
        return links;
    }

    /** Lets the links connect. A client is opened on the network when the first of them leads out of the IOC. */
    public void start(Network network) {
        targets.start(network);
    }

    @Override
    public RecordLink open(DbRecord owner, LinkField field, LinkSpec spec) {
        RecordLink filtered = FilteredLink.of(owner, spec);
        if (filtered != null) {
            return filtered;
        }
        var site = new LinkSite(owner, field, spec);
        return spec.form() == LinkSpec.Form.JSON ? parse(spec, field).apply(site) : new CaLink(site, targets);
    }

    @Override
    public void check(LinkField field, LinkSpec spec) {
        var unused = parse(spec, field);
    }

    @Override
    public void close() {
        targets.close();
    }

    /**
     * Gives what makes a JSON link. Reading has no effects, so it also serves to check the link.
     *
     * @throws IllegalArgumentException with the cause, if the text is faulty
     */
    private Function<LinkSite, RecordLink> parse(LinkSpec spec, LinkField field) {
        return parse(JsonReader.readJson5(spec.target(), engine.settings()), field.role(), 1);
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
