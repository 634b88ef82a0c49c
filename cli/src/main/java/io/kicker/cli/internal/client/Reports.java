package io.kicker.cli.internal.client;

import io.kicker.client.ClientException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The objects of the JSON output that several commands share. */
final class Reports {
    private Reports() {}

    static Map<String, Object> about(String name) {
        var report = new LinkedHashMap<String, Object>();
        report.put("name", name);
        return report;
    }

    static Map<String, Object> failure(ClientException failure) {
        Map<String, Object> report = about(failure.pv());
        report.put("error", String.valueOf(failure.getMessage()));
        report.put("reason", failure.reason().name());
        return report;
    }
}
