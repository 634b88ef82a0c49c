package io.kicker.services.finder.internal.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.limit.Settings;
import io.kicker.pvdata.PvJson;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.json.JsonInput;
import io.kicker.services.finder.internal.json.JsonOutput;
import io.kicker.services.finder.internal.store.Visibility;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * A request to one resource, and the ways to answer it. Every success is 200, as Phoebus takes any other for failure.
 *
 * @param names the path below the resource
 */
record RestCall(WebRequest request, List<String> names, Visibility visibility, Settings settings) {

    /** The route: the HTTP method, then a slash and a star for each name in the path. */
    String shape() {
        return request.method() + "/*".repeat(Math.min(names.size(), 3));
    }

    /** Phoebus sends a blank in a path as {@code +}, but others mean a plus. The spelling that exists is used. */
    String name(int index, Predicate<String> exists) {
        String name = names.get(index);
        String spaced = name.replace('+', ' ');
        return !spaced.equals(name) && !exists.test(name) && exists.test(spaced) ? spaced : name;
    }

    /** As {@link #name(int, Predicate)}, where the body has a name too. */
    String name(String inBody, Predicate<String> exists) {
        boolean same = names.get(0).replace('+', ' ').equals(inBody.replace('+', ' '));
        return same ? inBody : name(0, exists);
    }

    /** The channel that a name in the path stands for, which must exist. */
    Item channel(int index, Function<String, @Nullable Item> directory) {
        String name = name(index, candidate -> directory.apply(candidate) != null);
        Item item = directory.apply(name);
        if (item == null) {
            throw FinderException.notFound(Item.describe(name));
        }
        return item;
    }

    <T> T body(IOFunction<JsonInput, T> step) throws IOException {
        try {
            return JsonInput.read(new InputStreamReader(request.body(), UTF_8.newDecoder()), settings, step);
        } catch (CharacterCodingException e) {
            throw new FinderException(Reason.INVALID, "the body is not UTF-8", e);
        }
    }

    static WebResponse json(Map<LabelKey, String> owners, IOConsumer<JsonOutput> body) {
        return WebResponse.of("application/json", stream -> {
            try (var out = new JsonOutput(stream, owners)) {
                body.accept(out);
            }
        });
    }

    static WebResponse json(Object value) {
        return WebResponse.of(
                "application/json", out -> out.write(PvJson.write(value).getBytes(UTF_8)));
    }

    static WebResponse done() {
        return new WebResponse(200, Map.of(), out -> {});
    }

    static WebResponse wrongMethod(String allowed) {
        return WebResponse.text(405, "this resource takes " + allowed).withHeader("Allow", allowed);
    }

    static FinderException noSuchResource() {
        return new FinderException(
                Reason.NOT_FOUND,
                "no such resource; there are channels, properties, tags and scroll under /ChannelFinder/resources,"
                        + " and a slash in a name is written %2F");
    }
}
