package io.kicker.models.shared;

import io.kicker.models.internal.parts.ModelFiles;
import java.util.Map;
import java.util.TreeMap;

/** The demo's records: some behind each link. */
public final class DemoLinks {
    /** Each link, and the resource whose meter is shown. */
    private static final Map<String, String> LINKS = Map.of(
            "vax", "cpu",
            "vsystem", "server_cpu",
            "fnp", "fnp",
            "dxu", "server_guest",
            "serial", "line_out",
            "wan", "line_out",
            "gateway", "processor");

    private DemoLinks() {}

    public static String database() {
        String template = ModelFiles.beside(DemoLinks.class, "demo.db").orElseThrow();
        var text = new StringBuilder();
        new TreeMap<>(LINKS)
                .forEach((link, limit) ->
                        text.append(template.replace("$(LINK)", link).replace("$(LIMIT)", limit)));
        return text.toString();
    }
}
