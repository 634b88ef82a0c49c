package io.kicker.ca.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kicker.channel.Sample;
import io.kicker.network.internal.MalformedException;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Metadata.Range;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {
    private final ByteBuf bytes = Unpooled.buffer();

    @ParameterizedTest
    @CsvSource({
        "65528, 1, 000ffff80006000100000001ffffffff",
        "65536, 1, 000fffff0006000000000001ffffffff0001000000000001",
        "0, 65535, 000fffff0006000000000001ffffffff000000000000ffff"
    })
    void aHeaderIsExtendedOnlyIfItsSizeOrCountNeedsThat(int size, int count, String hex) {
        CaHeader.write(bytes, CaCommand.READ_NOTIFY, size, 6, count, 1, -1);
        assertThat(ByteBufUtil.hexDump(bytes)).isEqualTo(hex);
        CaHeader header = new CaHeader().read(bytes, 0);
        assertThat(List.of(header.payloadSize(), header.count(), header.parameter2()))
                .containsExactly(size, count, -1);
        assertThat(CaHeader.messageSize(bytes, 0)).isEqualTo(bytes.readableBytes() + (long) size);
    }

    @ParameterizedTest
    @EnumSource(names = {"SHORT", "FLOAT", "CHAR", "LONG", "DOUBLE"})
    void limitsComeBackAsTheyWereWritten(DbfType value) {
        DbrType type = DbrType.of(DbrType.Family.CTRL, value);
        int precision = value.scalar().isFloating() ? 3 : Metadata.NO_PRECISION;
        var metadata = Metadata.builder()
                .units("mm")
                .precision(precision)
                .display(new Range(1, 200))
                .control(new Range(2, 9))
                .warning(new Range(4, 7))
                .alarm(new Range(3, 8))
                .build();
        CaHeader.write(bytes, CaCommand.READ_NOTIFY, CaHeader.padded(type.valueOffset()), type.code(), 0, 1, 1);
        DbrEncoder.writePrefix(bytes, type, new Sample(), metadata);
        assertThat(DbrDecoder.readMetadata(bytes, new CaHeader().read(bytes, 0), type))
                .isEqualTo(metadata);
    }

    @ParameterizedTest
    @CsvSource({"millimetres, millime", "metres\u00b2, metres", "\u00b5A, \u00b5A", "1234567, 1234567"})
    void textIsCutBetweenCharacters(String text, String kept) {
        CaStrings.write(bytes, text, 8);
        assertThat(bytes.readableBytes()).isEqualTo(8);
        assertThat(CaStrings.read(bytes, 0, 8)).isEqualTo(kept);
    }

    @Test
    void textThatIsNotUtf8IsLatin1() {
        assertThat(CaStrings.read(bytes.writeBytes(new byte[] {(byte) 0xb0, 'C', 0, 'x'}), 0, 4))
                .isEqualTo("\u00b0C");
    }

    @Test
    void anErrorRepeatsAnExtendedHeader() {
        ByteBuf failed = Unpooled.buffer();
        CaHeader.write(failed, CaCommand.WRITE, 800_000, 6, 100_000, 1, 2);
        CaMessages.writeError(bytes, new CaHeader().read(failed, 0), 3, Eca.PUTFAIL, "no");
        var request = new CaHeader();
        assertThat(CaMessages.readError(bytes, new CaHeader().read(bytes, 0), request))
                .isEqualTo("no");
        assertThat(request.count()).isEqualTo(100_000);
    }

    @Test
    void anErrorThatRepeatsNoRequestIsThePeersFault() {
        ByteBuf bytes = Unpooled.wrappedBuffer(new byte[CaHeader.SIZE]).clear();
        CaHeader.write(bytes, CaCommand.ERROR, 0, 0, 0, 1, Eca.INTERNAL);

        assertThatExceptionOfType(MalformedException.class)
                .isThrownBy(() -> CaMessages.readError(bytes, new CaHeader().read(bytes, 0), new CaHeader()));
    }
}
