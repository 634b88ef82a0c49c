package io.kicker.drivers.modbus.internal.frame;

import static io.kicker.drivers.modbus.internal.frame.FunctionCode.READ_BY_23;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.READ_COILS;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.READ_DISCRETE_INPUTS;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.READ_HOLDING_REGISTERS;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.READ_INPUT_REGISTERS;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.REPORT_SERVER_ID;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.WRITE_BY_23;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.WRITE_COIL;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.WRITE_COILS;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.WRITE_REGISTER;
import static io.kicker.drivers.modbus.internal.frame.FunctionCode.WRITE_REGISTERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatedPlcTest {
    private final SimulatedPlc plc = new SimulatedPlc();

    private int[] ask(LinkType link, int unit, ModbusRequest request) throws ReplyException {
        ByteBuf reply = Unpooled.wrappedBuffer(plc.reply(link, link.frame(7, request.encode(unit))));
        assertThat(link.idOf(reply)).isEqualTo(link.hasIds() ? 7 : -1);
        return request.decode(link.unframe(reply).skipBytes(1));
    }

    @ParameterizedTest
    @EnumSource(LinkType.class)
    void whatOneFunctionWritesAnotherReads(LinkType link) throws ReplyException {
        ask(link, 1, ModbusRequest.write(WRITE_COIL, 11, 1));
        ask(link, 1, ModbusRequest.write(WRITE_COILS, 1, 1, 0, 1));
        ask(link, 1, ModbusRequest.write(WRITE_REGISTER, 0, 65535));
        ask(link, 1, ModbusRequest.write(WRITE_REGISTERS, 1, 2, 3));
        ask(link, 1, ModbusRequest.write(WRITE_BY_23, 3, 4));
        plc.set(1, 4, 1, 9);

        assertThat(ask(link, 1, ModbusRequest.read(READ_COILS, 1, 11)))
                .containsExactly(1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1);
        assertThat(ask(link, 1, ModbusRequest.read(READ_BY_23, 0, 4))).containsExactly(65535, 2, 3, 4);
        assertThat(ask(link, 1, ModbusRequest.read(READ_HOLDING_REGISTERS, 0, 4)))
                .containsExactly(65535, 2, 3, 4);
        assertThat(ask(link, 2, ModbusRequest.read(READ_HOLDING_REGISTERS, 0, 125)))
                .containsOnly(0);
        assertThat(ask(link, 1, ModbusRequest.read(READ_INPUT_REGISTERS, 0, 2))).containsExactly(0, 9);
        assertThat(ask(link, 1, ModbusRequest.read(READ_DISCRETE_INPUTS, 0, 2000)))
                .containsOnly(0);
        assertThat(ask(link, 1, ModbusRequest.read(REPORT_SERVER_ID, 0, 2))).containsExactly(1, 255);
        assertThatThrownBy(() -> ask(link, 1, ModbusRequest.read(READ_COILS, 65535, 2)))
                .hasMessage("exception 2, illegal data address");
    }

    @Test
    void aWagoShowsItsOutputsHigherUp() throws ReplyException {
        plc.actAsWago();
        ask(LinkType.TCP, 0, ModbusRequest.write(WRITE_REGISTER, 1, 5));

        assertThat(ask(LinkType.TCP, 255, ModbusRequest.read(READ_HOLDING_REGISTERS, 0x201, 1)))
                .containsExactly(5);
    }

    @Test
    void anAsciiReplyEndsAsItsRequestDidAndADamagedRequestGetsNone() {
        assertThat(plc.reply(LinkType.ASCII, ":010300000001FB\r\n".getBytes(StandardCharsets.US_ASCII)))
                .asString(StandardCharsets.US_ASCII)
                .isEqualTo(":0103020000FA\r\n");
        assertThat(plc.reply(LinkType.RTU, HexFormat.of().parseHex("010300000001840b")))
                .isEmpty();
    }
}
