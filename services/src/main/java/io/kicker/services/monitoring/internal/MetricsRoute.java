package io.kicker.services.monitoring.internal;

import io.kicker.channel.Protocol;
import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.ioc.port.PortView;
import io.kicker.ioc.service.IocStatus;
import io.kicker.network.ClientActivity;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Info;
import io.prometheus.metrics.expositionformats.ExpositionFormatWriter;
import io.prometheus.metrics.expositionformats.ExpositionFormats;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmRuntimeInfoMetric;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Serves the metrics as OpenMetrics if the scraper takes that, and else as text. The library is loaded by the first
 * scrape. Each metric is read when it is scraped, and no label comes from a client.
 */
final class MetricsRoute implements Route {
    private static final Map<String, Protocol> PROTOCOLS = Map.of("ca", Protocol.CA, "pva", Protocol.PVA);

    private final IocStatus status;
    private final Supplier<List<PortView>> ports;
    private @Nullable Metrics metrics;

    MetricsRoute(IocStatus status, Supplier<List<PortView>> ports) {
        this.ports = ports;
        this.status = status;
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
        MetricSnapshots scraped = metrics().registry.scrape();
        return WebResponse.of(format.getContentType(), out -> format.write(out, scraped));
    }

    private synchronized Metrics metrics() {
        if (metrics == null) {
            metrics = new Metrics();
        }
        return metrics;
    }

    private final class Metrics {
        final PrometheusRegistry registry = new PrometheusRegistry();

        Metrics() {
            addIoc();
            addServers();
            addPorts();
            addJvm();
        }

        private void addIoc() {
            Info.builder()
                    .name("kicker_build_info")
                    .help("Kicker's version")
                    .labelNames("version")
                    .register(registry)
                    .setLabelValues(status.version());
            gauge(
                    "kicker_uptime_seconds",
                    "Time since iocInit",
                    gauge -> gauge.call(status.uptime().toMillis() / 1e3));
            gauge("kicker_records", "Records in the database", gauge -> gauge.call(status.recordCount()));
            gauge("kicker_healthy", "1 while a part's health check passes", this::reportHealth, "check");
            counter(
                    "kicker_scan_overruns_total",
                    "Periodic scans that outlasted their period",
                    counter -> counter.call((double) status.scanOverruns()));
            counter(
                    "kicker_dropped_lines_total",
                    "Lines of output that were left out, because their reader was too slow",
                    counter -> counter.call((double) status.droppedLines()));
            counter(
                    "kicker_failed_link_writes_total",
                    "Writes through links that their target refused, or that were dropped on the way",
                    counter -> {
                        counter.call((double) status.refusedLinkWrites(), "refused");
                        counter.call((double) status.droppedLinkWrites(), "dropped");
                    },
                    "reason");
        }

        private void reportHealth(GaugeWithCallback.Callback gauge) {
            status.health().forEach((part, problem) -> gauge.call(problem.isEmpty() ? 1 : 0, part));
        }

        private void addServers() {
            open(
                    "kicker_clients",
                    "Clients that are connected",
                    over -> status.clients(over).size());
            open(
                    "kicker_channels",
                    "Channels that clients have open",
                    over -> status.activity(over).channels());
            open(
                    "kicker_subscriptions",
                    "Monitors that clients have open",
                    over -> status.activity(over).subscriptions());
            total("kicker_reads_total", "Gets that clients asked for", ClientActivity::reads);
            total("kicker_writes_total", "Puts and processing that clients asked for", ClientActivity::writes);
            total("kicker_calls_total", "Remote procedure calls", ClientActivity::calls);
            total("kicker_updates_total", "Updates sent to monitors", ClientActivity::updates);
            total(
                    "kicker_squashed_updates_total",
                    "Updates replaced by a newer one before they could be sent",
                    ClientActivity::squashed);
            total("kicker_received_bytes_total", "Bytes from clients, over TCP", ClientActivity::bytesReceived);
            total("kicker_sent_bytes_total", "Bytes to clients, over TCP", ClientActivity::bytesSent);
        }

        private void addPorts() {
            counter(
                    "kicker_dropped_interrupts_total",
                    "Values from devices that were dropped, because too many waited for their record",
                    counter -> counter.call((double) status.droppedInterrupts()));
            portGauge(
                    "kicker_port_connected",
                    "1 while a port is connected and enabled",
                    port -> port.state() == PortView.State.CONNECTED ? 1 : 0);
            portGauge("kicker_port_waiting", "Requests that wait for their turn at a port", PortView::waiting);
            for (PortView.Counter kind : PortView.Counter.values()) {
                String name = kind.name().toLowerCase(Locale.ROOT).replaceFirst("bytes_(.*)", "$1_bytes");
                counter(
                        "kicker_port_" + name + "_total",
                        "A port's " + name.replace('_', ' '),
                        counter -> ports.get().forEach(port -> counter.call((double) port.count(kind), port.name())),
                        "port");
            }
        }

        private void portGauge(String name, String help, ToDoubleFunction<PortView> value) {
            gauge(
                    name,
                    help,
                    gauge -> ports.get().forEach(port -> gauge.call(value.applyAsDouble(port), port.name())),
                    "port");
        }

        private void addJvm() {
            JvmMemoryMetrics.builder().register(registry);
            JvmBufferPoolMetrics.builder().register(registry);
            JvmGarbageCollectorMetrics.builder().register(registry);
            JvmThreadsMetrics.builder().register(registry);
            JvmRuntimeInfoMetric.builder().register(registry);
            ProcessMetrics.builder().register(registry);
        }

        /** A gauge for each protocol. */
        private void open(String name, String help, ToDoubleFunction<Protocol> value) {
            gauge(
                    name,
                    help,
                    gauge -> PROTOCOLS.forEach((label, protocol) -> gauge.call(value.applyAsDouble(protocol), label)),
                    "protocol");
        }

        /** A counter for each protocol. */
        private void total(String name, String help, ToLongFunction<ClientActivity> count) {
            counter(
                    name,
                    help,
                    counter -> PROTOCOLS.forEach((label, protocol) ->
                            counter.call((double) count.applyAsLong(status.activity(protocol)), label)),
                    "protocol");
        }

        private void gauge(String name, String help, Consumer<GaugeWithCallback.Callback> read, String... labels) {
            GaugeWithCallback.builder()
                    .name(name)
                    .help(help)
                    .labelNames(labels)
                    .callback(read)
                    .register(registry);
        }

        private void counter(String name, String help, Consumer<CounterWithCallback.Callback> read, String... labels) {
            CounterWithCallback.builder()
                    .name(name)
                    .help(help)
                    .labelNames(labels)
                    .callback(read)
                    .register(registry);
        }
    }
}
