package io.kicker.cli.internal.client;

import io.kicker.client.ClientException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The objects of the JSON output that several commands share. */
final class JsonReports {
    private JsonReports() {}

    static Map<String, Object> about(String name) {
        var report = new LinkedHashMap<String, Object>();
        report.put("name", name);
        return report;
    }

    static Map<String, Object> failure(ClientException failure) {
        return failure(failure.pv(), String.valueOf(failure.getMessage()), failure.reason());
    }

    static Map<String, Object> failure(String name, String message, ClientException.Reason reason) {
        Map<String, Object> report = about(name);
        report.put("error", message);
        report.put("reason", reason.name());
        return report;
    }
}
