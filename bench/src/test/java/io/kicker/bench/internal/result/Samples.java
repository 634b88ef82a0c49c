package io.kicker.bench.internal.result;

import io.kicker.bench.shared.report.Effort;
import io.kicker.bench.shared.report.Machine;
import io.kicker.bench.shared.report.Results;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Made-up results. */
public final class Samples {
    private Samples() {}

    public static Estimate estimate(double... samples) {
        return Estimate.of(DoubleStream.of(samples).boxed().toList());
    }

    public static Row row(String series, long size, String server, double... rates) {
        return new Row(
                new RowKey("get", series, size, server),
                Row.Status.OK,
                null,
                Map.of("rate", estimate(rates)),
                List.of());
    }

    public static Row failed(String series, long size, String server, String reason) {
        return Row.without(new RowKey("get", series, size, server), Row.Status.FAILED, reason);
    }

    public static Results results(Row... rows) {

        var figure = new Figure("get", "Arrays per second", "elements", RowMetric.RATE);
        var suite = new Section(
                "array",
                "Arrays",
                "One operation is one array.",
                "a thread",
                "nothing pinned",
                List.of(RowMetric.RATE),
                List.of(figure),
                List.of(),
                List.of(rows));
        var servers = new LinkedHashMap<String, String>();
        new Rows(List.of(rows)).servers().forEach(server -> servers.put(server, "./" + server));
        var machine = new Machine("Some CPU", 2, 8192, "Linux", "JDK 17", List.of("-Xmx1g"));
        return new Results(
                "1.0",
                "2026-01-02T03:04:05Z",
                60,
                true,
                machine,
                Effort.QUICK,
                servers,
                Map.of("base", "EPICS R7.0.9"),
                List.of(suite));
    }
}
