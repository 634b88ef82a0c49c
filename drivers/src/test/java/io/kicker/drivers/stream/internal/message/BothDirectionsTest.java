package io.kicker.drivers.stream.internal.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.FormatException;
import io.kicker.drivers.stream.internal.format.FormatValue;
import io.kicker.drivers.stream.internal.protocol.Protocols;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A simulated instrument reads what an {@code out} prints, and prints what an {@code in} reads. */
class BothDirectionsTest {
    @Property(seed = "1", tries = 100)
    void anIntegerSurvivesARequestAndAReply(@ForAll short signed) {
        for (String format : "%d %+07d %-8i %.2r %#4.2r %+.5D %#+.6D %f %.5m %8R".split(" ", -1)) {
            assertThat(throughRequest(format, new FormatValue.Whole(signed)).asLong())
                    .as(format)
                    .isEqualTo(signed);
        }
        for (String format : "%d %6d %!8i %-x %2r %#3r %+3D %#+4D %f %!9f %m %R".split(" ", -1)) {
            assertThat(throughReply(format, new FormatValue.Whole(signed)).asLong())
                    .as(format)
                    .isEqualTo(signed);
        }
        var unsigned = new FormatValue.Whole(signed & 0xffff);
        for (String format : "%u %#o %#x %04X %b %020b %#-020B.! %0.2r %D".split(" ", -1)) {
            assertThat(throughRequest(format, unsigned)).as(format).isEqualTo(unsigned);
        }
        for (String format : "%u %o %4x %b %#16b %B.! %02r %3D %#3D".split(" ", -1)) {
            assertThat(throughReply(format, unsigned)).as(format).isEqualTo(unsigned);
        }
    }

    @Property(seed = "2", tries = 200)
    void aRealNumberLosesNoBit(@ForAll long bits) {
        var number = new FormatValue.Real(Double.longBitsToDouble(new Random(bits).nextLong()));

        assertThat(throughReply("%f", number)).isEqualTo(number);
        assertThat(throughReply("%#8R", number)).isEqualTo(number);
        assertThat(throughRequest("%.17g", number)).isEqualTo(number);
        assertThat(throughRequest("%-30.16E", number)).isEqualTo(number);
    }

    @Property(seed = "3", tries = 100)
    void aTimeSurvives(@ForAll long seed) {
        var time = new FormatValue.Real(new Random(seed).nextInt(Integer.MAX_VALUE) + 0.25);
        for (String format : List.of("%T(%F %H:%M:%.2S %z)", "%T(%-0530%Y%m%d %r.%3f)", "%T(%s.%N)")) {
            assertThat(throughReply(format, time)).as(format).isEqualTo(time);
            assertThat(throughRequest(format, time)).as(format).isEqualTo(time);
        }
    }

    @Property(seed = "4", tries = 100)
    void valuesThatTouchAreToldApart(@ForAll long seed) {
        var random = new Random(seed);
        List<FormatValue> values = List.of(
                new Bytes("a,b" + random.nextInt()),
                new FormatValue.Whole(random.nextInt(10)),
                new FormatValue.Whole(random.nextInt(100)),
                new FormatValue.Whole(random.nextInt(2)),
                new FormatValue.Whole(random.nextInt(256)));
        OutMessage message = Protocols.out("%s,%02d%02d%{O|ON}%c%#<modbus>");
        Bytes request = message.print(Collected.inTurn(values));
        var read = new Collected(1);

        assertThat(message.recognize(request, read)).isTrue();
        assertThat(read.values).isEqualTo(values);
        assertThat(message.recognize(new Bytes("b" + request.latin1().substring(1)), read))
                .isFalse();
        assertThat(read.values).hasSameSizeAs(values);
    }

    @Test
    void arraysSurvive() {
        List<FormatValue> values =
                List.of(new FormatValue.Whole(1), new FormatValue.Whole(-20), new FormatValue.Whole(300));
        var request = new Collected(5);
        var reply = new Collected(5);

        assertThat(Protocols.out("[%4d]").recognize(new Bytes("[   1, -20, 300]"), request))
                .isTrue();
        assertThat(Protocols.in("[%2r]").match(Protocols.in("[%2r]").print(any -> values), reply, any -> values))
                .isNull();
        assertThat(request.values).isEqualTo(values);
        assertThat(reply.values).isEqualTo(values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            T=%f K                       ; 100   ; T=100 K
            %5f                          ; 1.23456 ; 1.235
            %*d\\_\\?%*{a|b} %39c        ; on    ; 0 ?a on
            %4c|%*s                      ; on    ; on  |0
            %*f%f                        ; 1.5   ; 0 1.5
            %[a-z]                       ; on    ; on
            %*/(ACK|OK) \\d{2}/%s        ; on    ; ACK 00 on
            %.1/^<b[^>]*>(\\w+)?<\\/b>/  ; on    ; <b>on</b>
            %/[0-9]+ V/                  ; on    ; 0 V
            %#/,//%d*%01<xor>            ; 123   ; 123*2B
            """)
    void aReplyIsPlainAndMatches(String format, String value, String reply) {
        InMessage message = Protocols.in(format);

        assertThat(message.print(any -> List.of(new Bytes(value)))).isEqualTo(new Bytes(reply));
        assertThat(message.match(new Bytes(reply), new Collected(1), any -> List.of()))
                .isNull();
    }

    @Test
    void aValueThatNoReplyCanHoldIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> Protocols.in("%2d").print(any -> List.of(new FormatValue.Whole(100))))
                .isInstanceOf(FormatException.class)
                .hasMessage("test.proto:2:9: 100 has more than 2 characters");
    }

    @Test
    void workAndSizeHaveLimits() {
        assertThatThrownBy(() -> Protocols.out("%d%d%d%d").recognize(new Bytes("x".repeat(10_000)), new Collected(1)))
                .hasMessageContaining("EPICS_KICKER_MAX_STREAM_MATCH_STEPS");
        assertThatThrownBy(() ->
                        Protocols.out("%10000d").print(any -> Collections.nCopies(7000, new FormatValue.Whole(1))))
                .hasMessageContaining("EPICS_KICKER_MAX_STREAM_MESSAGE_BYTES");
    }

    private static FormatValue throughRequest(String format, FormatValue value) {
        OutMessage message = Protocols.out("<" + format + ">%<crc16>");
        var read = new Collected(1);
        assertThat(message.recognize(message.print(any -> List.of(value)), read))
                .as(format)
                .isTrue();
        return read.values.get(0);
    }

    private static FormatValue throughReply(String format, FormatValue value) {
        InMessage message = Protocols.in("<" + format + ">%0<sum>");
        var read = new Collected(1);
        assertThat(message.match(message.print(any -> List.of(value)), read, any -> List.of()))
                .as(format)
                .isNull();
        return read.values.get(0);
    }
}
