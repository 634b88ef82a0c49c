package io.kicker.bench.internal.result;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Looks things up among a suite's rows. */
public record Rows(List<Row> all) {
    public Rows ofTest(String test) {
        return new Rows(
                all.stream().filter(row -> row.key().test().equals(test)).toList());
    }

    public List<RowKey> keys() {
        return all.stream().map(Row::key).toList();
    }

    public List<String> servers() {
        return keys().stream().map(RowKey::server).distinct().toList();
    }

    public List<String> series() {
        return keys().stream().map(RowKey::series).distinct().toList();
    }

    public List<Long> sizes() {
        return keys().stream().map(RowKey::size).distinct().sorted().toList();
    }

    /** Each series at each of its sizes, on no server in particular. */
    public List<RowKey> cases() {
        List<String> series = series();
        return keys().stream()
                .map(key -> key.on(""))
                .distinct()
                .sorted(Comparator.comparing((RowKey key) -> series.indexOf(key.series()))
                        .thenComparing(RowKey::size))
                .toList();
    }

    /** Whether any series is measured on more than one server. */
    public boolean comparesServers() {
        return keys().stream()
                        .map(key -> List.of(key.series(), key.server()))
                        .distinct()
                        .count()
                > series().size();
    }

    public Optional<Row> find(RowKey key) {
        return all.stream().filter(row -> row.key().equals(key)).findFirst();
    }

    public Optional<Estimate> get(RowKey key, RowMetric metric) {
        return find(key).flatMap(row -> row.get(metric));
    }
}
