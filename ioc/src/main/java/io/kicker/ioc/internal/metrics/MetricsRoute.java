package io.kicker.ioc.internal.metrics;

import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.internal.status.IocStatistics;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import org.jspecify.annotations.Nullable;

/** Serves the metrics as OpenMetrics if the scraper takes that, and else as text. The library is loaded by the first scrape. */
public final class MetricsRoute implements Route {
    private final IocStatistics vitals;
    private @Nullable PrometheusRegistry registry;

    public MetricsRoute(IocStatistics vitals) {
        this.vitals = vitals;
    }

    @Override
    public WebResponse answer(WebRequest request) {
        // Every Prometheus takes text, whatever it prefers. The library would pick protobuf, which is not in the jar.
        ExpositionFormats formats = ExpositionFormats.init();
        ExpositionFormatWriter openMetrics = formats.getOpenMetricsTextFormatWriter();
        ExpositionFormatWriter format =
                openMetrics.accepts(request.header("Accept").orElse(""))
                        ? openMetrics
                        : formats.getPrometheusTextFormatWriter();
        MetricSnapshots metrics = registry().scrape();
        return WebResponse.of(format.getContentType(), out -> format.write(out, metrics));
    }

    private synchronized PrometheusRegistry registry() {
        if (registry == null) {
            registry = IocMetrics.of(vitals);
        }
        return registry;
    }
}
