package io.kicker.bench.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0-1     | 1   | 1 | 0
            0-3     | 1,3 | 3 | 0,2
            2,5-6   | 6   | 6 | 2,5
            0-1     | 0-1 | 1 | 0
            """)
    void theServersGetTheLastCoreAndTheClientKeepsOffItsHyperthreads(
            String allowed, String siblings, String server, String client) {
        assertThat(Placement.among(allowed, siblings)).isEqualTo(new Placement(server, client, allowed));
    }

    @Test
    void oneCoreCannotBeDivided() {
        assertThat(Placement.among("3", "3").isPinned()).isFalse();
    }
}
