package io.kicker.bench.shared.report;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.kicker.bench.internal.result.Row;
import io.kicker.bench.internal.result.Section;
import java.util.List;
import java.util.Map;

/**
 * Everything that one run measured.
 *
 * @param started in ISO 8601
 * @param complete false if the run was stopped
 * @param servers each one's command or address, by name
 * @param versions of those servers that tell theirs
 */
public record Results(
        String kicker,
        String started,
        long seconds,
        boolean complete,
        Machine machine,
        Effort effort,
        Map<String, String> servers,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> versions,
        List<Section> suites) {

    public boolean hasFailures() {
        return rows().stream().anyMatch(row -> row.status() == Row.Status.FAILED);
    }

    /** The rows of all the suites. */
    public List<Row> rows() {
        return suites.stream().flatMap(suite -> suite.rows().stream()).toList();
    }
}
