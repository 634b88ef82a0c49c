package io.kicker.ioc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceRecordType;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.FieldDefinition;
import io.kicker.ioc.fault.Fault;
import io.kicker.network.Network;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevicePluginTest {
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<DriverContext> loaded = new CompletableFuture<>();
    private final AtomicInteger debug = new AtomicInteger();

    private final DevicePlugin plugin = new DevicePlugin() {
        @Override
        public void load(DriverContext context) {
            loaded.complete(context);
            context.addSetupCommand(
                    "setUp TEXT",
                    "",
                    call -> events.add("set up " + context.environment().get(call.text(0))));
            context.addCommand("note TEXT...", "", call -> events.add("note " + call.arguments()));
            context.addVariable("debug", debug);
            context.addRecordType("doubler", Doubler::new);
            context.onStart(() -> events.add("started"));
            context.onClose(() -> events.add("closed"));
        }

        @Override
        public Map<String, DeviceSupport> devices() {
            return Map.of("Fussy", new DeviceSupport() {
                @Override
                public Device connect(DeviceLink link) {
                    events.add("connected");
                    return new Device() {};
                }

                @Override
                public void check(DeviceLink link) throws IOException {
                    throw new IOException("no such address as " + link.address());
                }
            });
        }
    };

    private static final class Doubler implements DeviceRecordType {
        @Override
        public List<FieldDefinition> fields() {
            return List.of(
                    FieldDefinition.number("VAL", ScalarType.DOUBLE),
                    FieldDefinition.number("IN", ScalarType.INT).with(FieldDefinition.Access.PROCESSES),
                    FieldDefinition.menu("MODE", "Slow", "Fast").initially("Fast"),
                    FieldDefinition.text("LAST", 40).with(FieldDefinition.Access.READ_ONLY),
                    FieldDefinition.number("MAX", ScalarType.INT).initially("8"),
                    FieldDefinition.number("LEN", ScalarType.INT),
                    FieldDefinition.array("DATA", ScalarType.BYTE, "MAX", "LEN"));
        }

        @Override
        public Device connect(DeviceLink link) {
            return new Device() {
                @Override
                public void read(Sample into) {
                    into.setDouble(2 * link.field("IN").orElseThrow().getDouble());
                }

                @Override
                public void afterPut(String field) {
                    link.field("LAST").orElseThrow().setAndPost(new Sample().setString(field));
                }
            };
        }
    }

    private IocBuilder builder() {
        return Ioc.builder().network(Network.isolated()).plugin(plugin);
    }

    @Test
    void aPluginHasCommandsAndALifeCycle(@TempDir Path directory) throws IOException {
        Path script = Files.writeString(
                directory.resolve("st.cmd"), "epicsEnvSet A 1\nsetUp A\nvar debug 3\niocInit\nnote x\n");

        builder().script(script).start().close();

        assertThat(events).containsExactly("set up 1", "started", "note [x]", "closed");
        assertThat(debug).hasValue(3);
    }

    @Test
    void theWordsOfACommandAreNeverReadAsALine() throws IOException {
        try (Ioc ioc = builder().environment(Map.of("A", "1")).start()) {
            DriverContext context = loaded.join();

            assertThat(context.runCommand(List.of("note", "$(A) > x\nnote y", ">"))
                            .toCompletableFuture())
                    .succeedsWithin(Duration.ofSeconds(30));
            assertThat(context.runCommand(List.of("iocshCmd", "note z")).toCompletableFuture())
                    .failsWithin(Duration.ofSeconds(30));

            assertThat(events).containsExactly("started", "note [$(A) > x\nnote y, >]");
            assertThat(ioc.ports()).isEmpty();
        }
    }

    @Test
    void aCheckHasRecordsJudgedAndConnectsNone(@TempDir Path directory) throws IOException {
        Path script = Files.writeString(directory.resolve("st.cmd"), "setUp B\nnote x\n");

        List<Fault> faults = builder()
                .script(script)
                .loadText("record(ai, a) {\n field(DTYP, Fussy)\n field(INP, \"@7\") field(PINI, YES) }")
                .check();

        assertThat(faults)
                .map(fault -> fault.location().line() + " " + fault.cause())
                .containsExactly("3 a: no such address as 7");
        assertThat(events).containsExactly("set up null", "closed");
    }

    @Test
    void clientsUseADeclaredTypeAndHearOfAFailedWrite() throws IOException {
        try (Ioc ioc = builder()
                        .loadText("record(doubler, d) {} record(ao, out) { field(DTYP, Fussy) }")
                        .start();
                Client client = Client.on(ioc.network())) {
            Options completion = Options.DEFAULT.withCompletion();
            client.put("d.IN", 4, completion);
            client.put("d.DATA", new byte[] {1, 2, 3}, completion);

            assertThat(Stream.of("d", "d.MODE", "d.LAST", "d.LEN").map(name -> read(ioc, name)))
                    .containsExactly(8.0, 1, "DATA", 3);
            for (String name : List.of("ca://out", "pva://out")) {
                assertThatThrownBy(() -> client.put(name, 1, completion)).hasMessageContaining("fail");
            }
        }
    }

    private static Object read(Ioc ioc, String name) {
        var sample = new Sample();
        try (var channel = ioc.channels().open(name, Caller.ofIoc(Protocol.CA), Channel.Listener.NONE)) {
            Objects.requireNonNull(channel).read(sample);
        }
        return sample.value();
    }
}
