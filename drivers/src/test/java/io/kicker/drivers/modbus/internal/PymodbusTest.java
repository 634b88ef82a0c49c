package io.kicker.drivers.modbus.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.ioc.Ioc;
import io.kicker.network.Network;
import io.kicker.pvdata.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kicker against a server that others wrote. */
@Tag("peers")
class PymodbusTest {
    /** Serves one link type, and prints the address of the port. A serial line is two pseudo-terminals, back to back. */
    private static final String SERVER = """
            import asyncio, os, sys, tty
            from pymodbus import Framer
            from pymodbus.datastore import ModbusSequentialDataBlock as Block, ModbusServerContext, ModbusSlaveContext
            from pymodbus.server import ModbusSerialServer, ModbusTcpServer, ModbusUdpServer

            async def serve(link):
                unit = ModbusSlaveContext(hr=Block(0, [7] * 50), co=Block(0, [0] * 50), zero_mode=True)
                plc = ModbusServerContext({5: unit}, single=False)
                if link in 'TCP UDP':
                    server = (ModbusTcpServer if link == 'TCP' else ModbusUdpServer)(plc, address=('127.0.0.1', 0))
                    await server.listen()
                    socket = server.transport.sockets[0] if link == 'TCP' else server.transport.get_extra_info('socket')
                    print('127.0.0.1:%d %s' % (socket.getsockname()[1], link), flush=True)
                else:
                    (a, near), (b, far) = os.openpty(), os.openpty()
                    tty.setraw(near)
                    for source, sink in (a, b), (b, a):
                        asyncio.get_running_loop().add_reader(source, lambda s, t: os.write(t, os.read(s, 600)), source, sink)
                    server = ModbusSerialServer(plc, framer=Framer[link], port=os.ttyname(far))
                    await server.listen()
                    print(os.ttyname(near), flush=True)
                await asyncio.to_thread(sys.stdin.read)

            asyncio.run(serve(sys.argv[1]))
            """;

    private static final String SCRIPT = """
            %s PLC "%s"
            modbusInterposeConfig PLC %d 20000 0
            drvModbusAsynConfigure COILS_IN PLC 5 1 0 16 0 20 ""
            drvModbusAsynConfigure COILS_OUT PLC 5 5 8 8 0 1 ""
            drvModbusAsynConfigure WORDS_IN PLC 5 3 10 4 UINT16 20 ""
            drvModbusAsynConfigure WORDS_OUT PLC 5 16 10 4 0 1 ""
            drvModbusAsynConfigure BEYOND PLC 5 3 100 1 0 20 ""
            """;

    private static final String DATABASE = """
            record(bo, valve) { field(DTYP, asynUInt32Digital) field(OUT, "@asynMask(COILS_OUT 3 1)") }
            record(bi, open) { field(DTYP, asynUInt32Digital) field(INP, "@asynMask(COILS_IN 11 1)") field(SCAN, "I/O Intr") }
            record(ao, flow) { field(DTYP, asynFloat64) field(OUT, "@asyn(WORDS_OUT 0)FLOAT32_BE") }
            record(bo, flag) { field(DTYP, asynUInt32Digital) field(OUT, "@asynMask(WORDS_OUT 2 0x100)") }
            record(longout, kept) { field(DTYP, asynInt32) field(OUT, "@asyn(WORDS_OUT 3)") }
            record(waveform, words) {
                field(DTYP, asynInt32ArrayIn) field(INP, "@asyn(WORDS_IN 0)") field(SCAN, "I/O Intr") field(FTVL, LONG) field(NELM, 4)
            }
            record(longin, beyond) { field(DTYP, asynInt32) field(INP, "@asyn(BEYOND 0)") field(SCAN, "I/O Intr") }
            """;

    @ParameterizedTest
    @CsvSource({"TCP, 0", "RTU, 1", "ASCII, 2", "UDP, 3"})
    void whatIsWrittenIsPolledBack(String link, int number, @TempDir Path directory) throws IOException {
        String python = Objects.requireNonNull(System.getenv("KICKER_TEST_PYTHON"), "KICKER_TEST_PYTHON is not set");
        Path errors = directory.resolve("errors.txt");
        Process server = new ProcessBuilder(python, "-c", SERVER, link)
                .redirectError(errors.toFile())
                .start();
        try (var lines = server.inputReader()) {
            String address = lines.readLine();
            assertThat(address).as(Files.readString(errors)).isNotNull();
            String command = address.startsWith("/") ? "drvAsynSerialPortConfigure" : "drvAsynIPPortConfigure";
            try (Ioc ioc = Ioc.builder()
                    .network(Network.isolated())
                    .loadText(DATABASE)
                    .script(Files.writeString(directory.resolve("st.cmd"), SCRIPT.formatted(command, address, number)))
                    .start()) {
                await().until(() -> get(ioc, "kept").getLong() == 7);
                Map.of("valve", 1.0, "flow", 1.5, "flag", 1.0)
                        .forEach((name, value) -> assertThat(open(ioc, name)
                                        .put(new Sample().setDouble(value), Request.BLOCKING)
                                        .toCompletableFuture())
                                .succeedsWithin(Duration.ofSeconds(30)));

                await().untilAsserted(() -> {
                    assertThat(get(ioc, "open").getLong()).isOne();
                    assertThat(get(ioc, "words").getArray().toDoubles()).containsExactly(0x3fc0, 0, 0x107, 7);
                    assertThat(get(ioc, "beyond").alarm().message()).startsWith("BEYOND: exception 2");
                });
            }
        } finally {
            server.destroy();
        }
    }

    private static Sample get(Ioc ioc, String name) {
        var sample = new Sample();
        open(ioc, name).read(sample);
        return sample;
    }

    private static Channel open(Ioc ioc, String name) {
        return Objects.requireNonNull(ioc.channels().open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE));
    }
}
