package io.kicker.ioc.internal.serving.filter;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.STRING;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.ioc.time.Clock;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.TimeStamps;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The {@code ts} filter with {@code num} or {@code str}: gives the time stamp in place of the value. */
record StampAsValue(Form form, Instant epoch) implements Filter {
    private static final DateTimeFormatter EPICS_TEXT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    private static final DateTimeFormatter ISO_TEXT = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSxx");
    private static final int LAST_MICROSECOND = 999_999_000;

    /** Named as in the filter's settings. */
    enum Form {
        DBL,
        SEC,
        NSEC,
        TS,
        EPICS,
        ISO
    }

    static Filter of(FilterOptions options, Clock clock) {
        boolean unix = options.choice("epoch", List.of("epics", "unix")).equals("unix");
        if (!options.has("num") && !options.has("str")) {
            return new Restamp(clock);
        }
        String number = options.choice("num", List.of("dbl", "sec", "nsec", "ts"));
        String form = options.has("str") ? options.choice("str", List.of("epics", "iso")) : number;
        return new StampAsValue(
                Form.valueOf(form.toUpperCase(Locale.ROOT)), unix ? Instant.EPOCH : TimeStamps.EPICS_EPOCH);
    }

    @Override
    public Description describe(Description input) {
        return switch (form) {
            case DBL -> Description.scalar(DOUBLE, input.recordType());
            case SEC, NSEC -> Description.scalar(UINT, input.recordType());
            case TS -> Description.array(UINT, 2, input.recordType());
            case EPICS, ISO -> Description.scalar(STRING, input.recordType());
        };
    }

    @Override
    public void convert(Sample sample) {
        Instant time = Instant.EPOCH.plusNanos(sample.epochNanos());
        long seconds = UINT.wrap(time.getEpochSecond() - epoch.getEpochSecond());
        switch (form) {
            case DBL -> sample.setDouble(seconds + time.getNano() * 1e-9);
            case SEC -> sample.setInteger(UINT, seconds);
            case NSEC -> sample.setInteger(UINT, time.getNano());
            case TS -> sample.setArray(Array.wrap(UINT, new int[] {(int) seconds, time.getNano()}));
            case EPICS -> sample.setString(text(time, EPICS_TEXT));
            case ISO -> sample.setString(text(time, ISO_TEXT));
        }
    }

    /** In the IOC's time zone. The fraction is rounded, but never up to the next second. */
    private static String text(Instant time, DateTimeFormatter format) {
        if (time.equals(TimeStamps.EPICS_EPOCH)) {
            return "<undefined>";
        }
        ZonedDateTime local = time.atZone(ZoneId.systemDefault());
        return format.format(local.withNano(Math.min(local.getNano() + 500, LAST_MICROSECOND)));
    }
}
