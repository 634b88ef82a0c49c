package io.kicker.ca.shared;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.TimeStamps;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Positive;

class RoundTripTest {
    @Property(seed = "1", tries = 200)
    void aHeaderSurvivesInBothForms(
            @ForAll @Positive int size, @ForAll @Positive int count, @ForAll int one, @ForAll int two) {
        ByteBuf bytes = Unpooled.buffer();
        CaHeader.write(bytes, CaCommand.WRITE, size, 6, count, one, two);

        CaHeader header = new CaHeader().read(bytes, 0);

        assertThat(List.of(header.payloadSize(), header.count(), header.parameter1(), header.parameter2()))
                .containsExactly(size, count, one, two);
        assertThat(CaHeader.messageSize(bytes, 0)).isEqualTo((long) bytes.readableBytes() + size);
        bytes.release();
    }

    @Property(seed = "2", tries = 200)
    void aPutSurvivesInEveryType(@ForAll DbfType value, @ForAll long seed) {
        Array sent = elements(value, new Random(seed));
        ByteBuf bytes = Unpooled.buffer();
        DbrEncoder.writePut(bytes, CaCommand.WRITE, value, 1, 2, new Sample().setArray(sent));

        CaHeader header = new CaHeader().read(bytes, 0);
        DbrType type = DbrType.of(header.dataType());

        assertThat(CaFraming.INSTANCE.messageLength(bytes, 0, bytes.readableBytes()))
                .isEqualTo(bytes.readableBytes());
        assertThat(DbrDecoder.fits(header, type)).isTrue();
        assertThat(DbrDecoder.readArray(bytes, header, type)).isEqualTo(sent);
        bytes.release();
    }

    @Property(seed = "3", tries = 200)
    void alarmAndTimeSurviveInEveryType(
            @ForAll DbfType value,
            @ForAll Severity severity,
            @ForAll Condition condition,
            @ForAll @LongRange(max = 4_294_967_295_999_999_999L) long sinceEpoch) {
        long time = TimeStamps.toNanos(TimeStamps.EPICS_EPOCH) + sinceEpoch;
        DbrType type = DbrType.of(DbrType.Family.TIME, value);
        Sample sent = new Sample().setAlarm(Alarm.of(severity, condition)).setTime(time, 0);
        ByteBuf bytes = Unpooled.buffer();
        CaHeader.write(bytes, CaCommand.READ_NOTIFY, CaHeader.padded(type.valueOffset()), type.code(), 0, 1, 2);
        DbrEncoder.writePrefix(bytes, type, sent, Metadata.NONE);

        Sample read = DbrDecoder.readAlarmAndTime(bytes, new CaHeader().read(bytes, 0), type, new Sample());

        assertThat(read.alarm()).isEqualTo(sent.alarm());
        assertThat(read.epochNanos()).isEqualTo(time);
        bytes.release();
    }

    private static Array elements(DbfType value, Random random) {
        int count = random.nextInt(20);
        if (value == DbfType.STRING) {
            return Array.of(
                    ScalarType.STRING,
                    Stream.generate(() -> "µ".repeat(random.nextInt(10)) + "x".repeat(random.nextInt(22)))
                            .limit(count)
                            .toList());
        }
        var raw = new byte[count * value.width()];
        random.nextBytes(raw);
        return Array.read(value.scalar(), count, ByteBuffer.wrap(raw));
    }
}
