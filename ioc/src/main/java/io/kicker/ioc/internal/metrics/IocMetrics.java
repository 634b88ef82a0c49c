package io.kicker.ioc.internal.metrics;

import io.kicker.channel.Protocol;
import io.kicker.ioc.internal.status.IocStatistics;
import io.kicker.network.internal.ClientCounters;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Info;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmRuntimeInfoMetric;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Names an IOC's metrics. Each is read when it is scraped, and no label comes from a client. */
final class IocMetrics {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final IocStatistics vitals;

    private IocMetrics(IocStatistics vitals) {
        this.vitals = vitals;
    }

    static PrometheusRegistry of(IocStatistics vitals) {
        var metrics = new IocMetrics(vitals);
        metrics.addIoc();
        metrics.addServers();
        metrics.addJvm();
        return metrics.registry;
    }

    private void addIoc() {
        Info.builder()
                .name("kicker_build_info")
                .help("Kicker's version")
                .labelNames("version")
                .register(registry)
                .setLabelValues(IocStatistics.version());
        GaugeWithCallback.builder()
                .name("kicker_uptime_seconds")
                .help("Time since iocInit")
                .callback(gauge -> gauge.call(vitals.uptime().toMillis() / 1e3))
                .register(registry);
        GaugeWithCallback.builder()
                .name("kicker_records")
                .help("Records in the database")
                .callback(gauge -> gauge.call(vitals.records()))
                .register(registry);
        CounterWithCallback.builder()
                .name("kicker_scan_overruns_total")
                .help("Periodic scans that outlasted their period")
                .callback(counter -> counter.call((double) vitals.scanOverruns()))
                .register(registry);
        CounterWithCallback.builder()
                .name("kicker_failed_link_writes_total")
                .help("Writes through links that their target refused, or that were dropped on the way")
                .labelNames("reason")
                .callback(counter -> {
                    counter.call((double) vitals.failedLinkWrites(true), "refused");
                    counter.call((double) vitals.failedLinkWrites(false), "dropped");
                })
                .register(registry);
        GaugeWithCallback.builder()
                .name("kicker_healthy")
                .help("1 while a part's health check passes")
                .labelNames("check")
                .callback(gauge -> vitals.health()
                        .examine()
                        .forEach((part, problem) -> gauge.call(problem.isEmpty() ? 1 : 0, part)))
                .register(registry);
    }

    private void addServers() {
        gauge("kicker_clients", "Clients that are connected", vitals::clientCount);
        gauge("kicker_channels", "Channels that clients have open", protocol -> vitals.traffic(protocol).channels);
        gauge(
                "kicker_subscriptions",
                "Monitors that clients have open",
                protocol -> vitals.traffic(protocol).subscriptions);
        counter("kicker_reads_total", "Gets that clients asked for", traffic -> traffic.reads);
        counter("kicker_writes_total", "Puts and processing that clients asked for", traffic -> traffic.writes);
        counter("kicker_calls_total", "Remote procedure calls", traffic -> traffic.calls);
        counter("kicker_updates_total", "Updates sent to monitors", traffic -> traffic.updates);
        counter(
                "kicker_squashed_updates_total",
                "Updates replaced by a newer one before they could be sent",
                traffic -> traffic.squashed);
        counter("kicker_received_bytes_total", "Bytes from clients, over TCP", traffic -> traffic.bytesReceived);
        counter("kicker_sent_bytes_total", "Bytes to clients, over TCP", traffic -> traffic.bytesSent);
    }

    private void addJvm() {
        JvmMemoryMetrics.builder().register(registry);
        JvmBufferPoolMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        JvmThreadsMetrics.builder().register(registry);
        JvmRuntimeInfoMetric.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    private void gauge(String name, String help, ToDoubleFunction<Protocol> value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("protocol")
                .callback(gauge -> IocStatistics.PROTOCOLS.forEach(
                        protocol -> gauge.call(value.applyAsDouble(protocol), label(protocol))))
                .register(registry);
    }

    private void counter(String name, String help, ToLongFunction<ClientCounters> count) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("protocol")
                .callback(counter -> IocStatistics.PROTOCOLS.forEach(protocol ->
                        counter.call((double) count.applyAsLong(vitals.traffic(protocol)), label(protocol))))
                .register(registry);
    }

    private static String label(Protocol protocol) {
        return protocol.name().toLowerCase(Locale.ROOT);
    }
}
