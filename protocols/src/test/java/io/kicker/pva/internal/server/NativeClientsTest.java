package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kicker.channel.Description;
import io.kicker.network.Network;
import io.kicker.network.Programs;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import io.kicker.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server against EPICS Base's programs, and against PVXS through p4p. */
@Tag("peers")
class NativeClientsTest {
    private final Pvs pvs = new Pvs();
    private final FakePv scalar = pvs.add("x", FakePv.of(1.5));
    private final Network network = Network.isolated();
    private final Server server = Server.builder(pvs).network(network).start();
    private final Programs programs;

    NativeClientsTest(@TempDir Path folder) throws IOException {
        programs = new Programs(network, folder);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private String python(String script) throws Exception {
        return programs.python("from p4p.client.thread import Context\nc = Context('pva', nt=False)\n" + script);
    }

    @Test
    void pvputPvgetAndPvinfoWork() throws Exception {
        programs.run("pvput", "-w", "30", "x", "4.25");

        assertThat(scalar.value()).isEqualTo(4.25);
        assertThat(programs.run("pvget", "-w", "30", "x")).contains("4.25");
        assertThat(programs.run("pvinfo", "-w", "30", "x")).contains("epics:nt/NTScalar:1.0", "double hysteresis");
    }

    @Test
    void pvputSendsALargeArrayInSegments() throws Exception {
        FakePv wave = pvs.add(
                "wave", new FakePv(Description.array(ScalarType.DOUBLE, 20_000, "waveform"), Array.ofDoubles()));
        double[] ramp = IntStream.range(0, 20_000).asDoubleStream().toArray();
        String json = IntStream.range(0, 20_000).boxed().toList().toString().replace(" ", "");

        programs.run("pvput", "-q", "-w", "30", "wave", json);

        assertThat(wave.value()).isEqualTo(Array.ofDoubles(ramp));
    }

    @Test
    void pvmonitorFollowsChanges() throws Exception {
        Process monitor = programs.start("pvmonitor", "x");
        try {
            await().atMost(Duration.ofSeconds(30)).until(() -> programs.output().contains(" 1.5"));
            scalar.post(77.25);
            await().atMost(Duration.ofSeconds(30)).until(() -> programs.output().contains(" 77.25"));
        } finally {
            monitor.destroyForcibly();
        }
    }

    @Test
    void pvcallAndPvlistWork() throws Exception {
        pvs.add("echo", new FakePv(Description.service("echo"), 0));
        String address = "127.0.0.1:" + server.pvaPort();

        assertThat(programs.run("pvcall", "-w", "30", "echo", "say=hello")).contains("say hello");
        assertThat(programs.run("pvlist", "-w", "30", address).lines()).containsExactly("echo", "x");
        assertThat(programs.run("pvlist", "-w", "30", "-i", address)).contains("Kicker");
    }

    @Test
    void bothLibrariesReadAnImageWithItsUnionsAndAttributes() throws Exception {
        var pixels = new short[640 * 480];
        pixels[pixels.length - 1] = -1;
        pvs.add(
                "image",
                FakePv.of(NormativeTypes.ndArray()
                        .defaultValue()
                        .with("value", Map.of("ushortValue", Array.wrap(ScalarType.USHORT, pixels)))
                        .with("dimension", List.of(Map.of("size", 640), Map.of("size", 480)))
                        .with("attribute", List.of(Map.of("name", "Gain", "value", 2.5)))));

        assertThat(python("""
                v = c.get('image', timeout=30)
                print(v.value.dtype, v.value[-1], [d.size for d in v.dimension], v.attribute[0].value)
                c.put('image', {'value': ('floatValue', [0.5]), 'codec.parameters': 'raw'}, timeout=30)
                """)).isEqualTo("uint16 65535 [640, 480] 2.5");
        assertThat(programs.run("pvget", "-w", "30", "-M", "raw", "image"))
                .contains("float[]  [0.5]", "string  raw", "Gain");
    }

    @Test
    void p4pWritesOneColumnOfATableThroughANameServer() throws Exception {
        var columns = new LinkedHashMap<String, Array>();
        columns.put("name", Array.of(ScalarType.STRING, List.of("a", "b")));
        columns.put("size", Array.ofDoubles(1, 2));
        pvs.add("table", FakePv.of(NormativeTypes.tableOf(columns)));
        programs.set("EPICS_PVA_ADDR_LIST", "");
        programs.set("EPICS_PVA_NAME_SERVERS", "127.0.0.1:" + server.pvaPort());

        assertThat(python("""
                c.put('table', {'value.size': [3, 4]}, timeout=30)
                v = c.get('table', timeout=30)
                print(v.labels, v['value.name'], v['value.size'].tolist())
                """)).isEqualTo("['name', 'size'] ['a', 'b'] [3.0, 4.0]");
    }

    @Test
    void p4pPipelinesAMonitorAndProcessesWithAGet() throws Exception {
        assertThat(python("""
                import queue
                seen = queue.Queue()
                watch = c.monitor('x', lambda v: seen.put(v.value), request='record[pipeline=true,queueSize=2]')
                assert seen.get(timeout=30) == 1.5
                for _ in range(10):
                    got = c.get('x', request='record[process=true]', timeout=30).value
                    assert seen.get(timeout=30) == got
                print(got)
                """)).isEqualTo("11.5");
    }
}
