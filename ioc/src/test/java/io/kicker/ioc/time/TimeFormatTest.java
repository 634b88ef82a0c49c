package io.kicker.ioc.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @CsvSource({
        "%f, 0, 000000000",
        "%03f, 123500000, 124",
        "%06f, 1499, 000001",
        "%1f, 999999999, 9",
        "%12f, 7, 000000007"
    })
    void aFractionIsRoundedButNeverIntoTheNextSecond(String pattern, long nanos, String expected) {
        assertThat(TimeFormat.format(pattern, nanos, ZoneOffset.UTC)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%c|Tue Mar  5 14:07:09 2024",
                "%x %X|03/05/24 14:07:09",
                "%r %p|02:07:09 PM PM",
                "[%e] %j|[ 5] 065",
                "%k %l %P|14  2 pm",
                "%% %Q|% %Q"
            })
    void directivesAreAsInTheCLocale(String patternAndText) {
        String[] parts = patternAndText.split("\\|", -1);
        long nanos =
                TimeUnit.SECONDS.toNanos(Instant.parse("2024-03-05T14:07:09Z").getEpochSecond());
        assertThat(TimeFormat.format(parts[0], nanos, ZoneOffset.UTC)).isEqualTo(parts[1]);
    }
}
