package io.kicker.ioc.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.internal.hosting.health.Health;
import io.kicker.pvdata.PvJson;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Answers 200 while every check passes, and otherwise 503, with each part's state as JSON. */
public final class HealthRoute implements Route {
    private final Health health;

    public HealthRoute(Health health) {
        this.health = health;
    }

    @Override
    public WebResponse answer(WebRequest request) {
        Map<String, Optional<String>> findings = health.examine();
        boolean healthy = findings.values().stream().allMatch(Optional::isEmpty);
        var checks = new LinkedHashMap<String, Object>();
        findings.forEach((part, problem) -> checks.put(part, describe(problem)));
        var report = new LinkedHashMap<String, Object>();
        report.put("healthy", healthy);
        report.put("checks", checks);
        byte[] json = (PvJson.write(report) + "\n").getBytes(UTF_8);
        return new WebResponse(healthy ? 200 : 503, Map.of("Content-Type", "application/json"), out -> out.write(json));
    }

    private static Map<String, Object> describe(Optional<String> problem) {
        var check = new LinkedHashMap<String, Object>();
        check.put("healthy", problem.isEmpty());
        problem.ifPresent(text -> check.put("problem", text));
        return check;
    }
}
