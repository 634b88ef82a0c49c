package io.kicker.services.monitoring.internal;

import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.Routes;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.service.IocStatus;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.pvdata.PvJson;
import java.io.Closeable;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Serves {@code /health} and {@code /metrics}. */
public final class HttpMonitoring implements Service {
    private record HealthReport(boolean healthy, Map<String, Check> checks) {}

    private record Check(boolean healthy, Optional<String> problem) {}

    @Override
    public String name() {
        return "http-monitoring";
    }

    @Override
    public Closeable start(ServiceContext context) {
        Routes routes = context.http().orElseThrow(() -> new IllegalArgumentException(name() + " needs --http"));
        IocStatus status = context.status();
        routes.add("/health", Route.readOnly(request -> health(status)));
        routes.add("/metrics", Route.readOnly(new MetricsRoute(status, context::ports)));
        return () -> {};
    }

    /** Answers 200 while every check passes, and otherwise 503. */
    private static WebResponse health(IocStatus status) {
        var checks = new LinkedHashMap<String, Check>();
        status.health().forEach((part, problem) -> checks.put(part, new Check(problem.isEmpty(), problem)));
        boolean healthy = checks.values().stream().allMatch(Check::healthy);
        byte[] json = (PvJson.write(new HealthReport(healthy, checks)) + "\n").getBytes(StandardCharsets.UTF_8);
        return new WebResponse(healthy ? 200 : 503, Map.of("Content-Type", "application/json"), out -> out.write(json));
    }
}
