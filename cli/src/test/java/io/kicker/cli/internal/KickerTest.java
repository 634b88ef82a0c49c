package io.kicker.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KickerTest {
    @Test
    void helpGoesToStandardOutput() {
        Run run = Run.kicker("--help");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("Usage: kicker");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void wrongUsageExitsWithTwoAndPointsToHelp() {
        Run run = Run.kicker("--no-such-flag");
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("--no-such-flag", "Try 'kicker --help'");
    }
}
