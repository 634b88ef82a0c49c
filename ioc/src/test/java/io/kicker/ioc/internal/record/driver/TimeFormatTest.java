package io.kicker.ioc.internal.record.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFormatTest {
    @ParameterizedTest
    @CsvSource({
        "2027-01-01, 5 5 00 00 53 2026 26 27",
        "2023-01-01, 7 0 01 00 52 2022 22 23",
        "2024-12-30, 1 1 52 53 01 2025 25 24"
    })
    void weeksAreCountedAsByGnuDate(LocalDate day, String expected) {
        long nanos = TimeUnit.DAYS.toNanos(day.toEpochDay());
        assertThat(TimeFormat.format("%u %w %U %W %V %G %g %Ey", nanos, ZoneOffset.UTC))
                .isEqualTo(expected);
    }
}
