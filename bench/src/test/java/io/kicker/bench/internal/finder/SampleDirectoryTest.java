package io.kicker.bench.internal.finder;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleDirectoryTest {
    @Test
    void queriesVaryAndHaveExactlyTheStatedNumberOfResults(@TempDir Path folder) throws SQLException {
        var directory = new SampleDirectory(5_000);
        try (var tables = new PlainTables(folder.resolve("plain"))) {
            tables.fill(directory);
            for (int results : new int[] {1, 100, 300, 1400}) {
                assertThat(IntStream.range(0, 3).mapToObj(number -> directory.query(results, number)))
                        .doesNotHaveDuplicates();
                assertThat(tables.find(directory.query(results, 2)))
                        .hasSize(results)
                        .allMatch(item -> item.properties().size() == 7);
            }
        }
    }
}
