package io.kicker.drivers.modbus.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.network.Network;
import io.kicker.pvdata.Severity;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real driver against the PLC of a simulation. */
class SimulatedModbusTest {
    private static final Path EXAMPLE =
            Path.of(Files.exists(Path.of("examples")) ? "." : "..", "examples", "modbus-pump");

    private static final String TWO_CONNECTIONS = """
            drvAsynIPPortConfigure A 127.0.0.1:1
            drvAsynIPPortConfigure B 127.0.0.1:1
            drvAsynIPPortConfigure ELSEWHERE 127.0.0.1:2
            modbusInterposeConfig A %1$d
            modbusInterposeConfig B %1$d
            modbusInterposeConfig ELSEWHERE %1$d
            drvModbusAsynConfigure OUT A 1 16 10 4 0 1 ""
            drvModbusAsynConfigure IN B 1 3 8 8 0 10 ""
            drvModbusAsynConfigure OTHER_UNIT B 2 3 8 8 0 10 ""
            drvModbusAsynConfigure OTHER_PLC ELSEWHERE 1 3 8 8 0 10 ""
            drvModbusAsynConfigure OTHER_TABLE B 1 4 8 8 0 10 ""
            """;

    @TempDir
    Path directory;

    @Test
    void theManualsExampleRuns() throws IOException {
        simulate(
                Ioc.builder().directory(EXAMPLE).script(EXAMPLE.toAbsolutePath().resolve("st.cmd")), client -> {
                    client.put("PUMP:Speed", 42.5);
                    client.put("PUMP:Run", 1);
                    client.put("PUMP:Pressure", 4);
                    shows(client, "PUMP:Speed_RBV", 42.5);
                    shows(client, "PUMP:Running", 1);
                    shows(client, "PUMP:Pressure.RVAL", 1638);
                });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void connectionsToOneAddressShareTheMemoryOfEachUnit(int link) throws IOException {
        String database = "record(longout, out) { field(DTYP, asynInt32) field(OUT, \"@asyn(OUT 1)\") }"
                + input("longin", "in", "asynInt32", "asyn(IN 3)", "")
                + input("longin", "unit", "asynInt32", "asyn(OTHER_UNIT 3)", "")
                + input("longin", "plc", "asynInt32", "asyn(OTHER_PLC 3)", "")
                + input("longin", "table", "asynInt32", "asyn(OTHER_TABLE 3)", "");
        simulate(builder(link, database), client -> {
            for (int value : new int[] {-7, 12}) {
                client.put("out", value);
                shows(client, "in", value);
            }
            shows(client, "unit", 0);
            shows(client, "plc", 0);
            shows(client, "table", 0);
        });
    }

    @Test
    void aPutToAnInputSetsThePlcsMemory() throws IOException {
        String digital = "asynUInt32Digital";
        String database = input("longin", "word", "asynInt32", "asyn(OTHER_TABLE 0)", "")
                + input("bi", "bit", digital, "asynMask(OTHER_TABLE 0 0x100)", "")
                + input("mbbi", "state", digital, "asynMask(OTHER_TABLE 0 0xf0)", "field(ONVL, 5) field(ONST, five)")
                + input("mbbiDirect", "bits", digital, "asynMask(OTHER_TABLE 0 0x6)", "")
                + input("ai", "real", "asynFloat64", "asyn(IN 0)FLOAT32_BE", "field(ASLO, 2)")
                + input("longin", "high", "asynInt32", "asyn(IN 0)", "")
                + input("stringin", "text", "asynOctetRead", "asyn(IN 4)ZSTRING_HIGH_LOW", "")
                + input("longin", "letters", "asynInt32", "asyn(IN 4)", "");
        simulate(builder(0, database), client -> {
            client.put("bit", 1);
            client.put("state", "five");
            client.put("bits", 3);
            shows(client, "word", 0x156);
            client.put("state.RVAL", 0);
            shows(client, "word", 0x106);

            client.put("real", 3);
            client.put("text", "AB");
            shows(client, "high", 0x3fc0);
            shows(client, "letters", 0x4142);

            assertThatThrownBy(() -> client.put("word", 70_000)).hasMessageContaining("70000 does not fit in INT16");
            shows(client, "word", 0x106);
        });
    }

    @ParameterizedTest
    @ValueSource(doubles = {3e9, -3e9, Double.NaN})
    void aFloatThatDoesNotFitItsIntegerIsAnAlarm(double value) throws IOException {
        String link = "asyn(IN 0)FLOAT32_BE";
        String database = input("ai", "real", "asynFloat64", link, "")
                + input("longin", "told", "asynInt32", link, "")
                + input("longin", "scanned", "asynInt32", link, "field(SCAN, \".1 second\")");
        simulate(builder(0, database), client -> {
            client.put("real", value);
            for (String name : List.of("told", "scanned")) {
                await().atMost(Duration.ofSeconds(30))
                        .until(() -> client.get(name + ".AMSG").asString().endsWith("does not fit in 32 bits"));
                assertThat(client.get(name).severity()).isEqualTo(Severity.INVALID);
            }
            client.put("real", 7.5);
            shows(client, "told", 7);
            shows(client, "scanned", 7);
        });
    }

    private static String input(String type, String name, String dtyp, String link, String fields) {
        return "record(%s, %s) { field(DTYP, %s) field(INP, \"@%s\") field(SCAN, \"I/O Intr\") %s }\n"
                .formatted(type, name, dtyp, link, fields);
    }

    private IocBuilder builder(int link, String database) throws IOException {
        Path script = Files.writeString(directory.resolve("st.cmd"), TWO_CONNECTIONS.formatted(link));
        return Ioc.builder().loadText(database).script(script);
    }

    private static void simulate(IocBuilder builder, Consumer<Client> test) throws IOException {
        var console = new PrintWriter(new StringWriter());
        try (Ioc ioc = builder.simulate()
                        .network(Network.isolated())
                        .console(console, console)
                        .start();
                Client client = Client.builder(ioc.network())
                        .timeout(Duration.ofSeconds(30))
                        .build()) {
            test.accept(client);
        }
    }

    private static void shows(Client client, String name, double expected) {
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .untilAsserted(() -> {
                    var value = client.get(name);
                    assertThat(value.asDouble()).as(name).isEqualTo(expected);
                    assertThat(value.severity().name()).as(name).isEqualTo("NO_ALARM");
                });
    }
}
