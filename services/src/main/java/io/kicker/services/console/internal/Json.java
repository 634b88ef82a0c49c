package io.kicker.services.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.http.WebResponse;
import io.kicker.pvdata.PvJson;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds the console's answers. */
final class Json {
    private Json() {}

    /** An object from names and values in turn, to which more can be added. */
    static Map<String, Object> object(Object... namesAndValues) {
        var members = new LinkedHashMap<String, Object>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return members;
    }

    static WebResponse response(Object value) {
        byte[] json = PvJson.write(value).getBytes(UTF_8);
        return WebResponse.of("application/json", out -> out.write(json));
    }
}
