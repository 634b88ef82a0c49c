package io.kicker.system.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.service.Service;
import io.kicker.ioc.service.ServiceContext;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.network.Network;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A limit works wherever it is set, and for that IOC or client alone. */
class SettingsTest {
    @TempDir
    Path directory;

    enum Place {
        SCRIPT,
        ENVIRONMENT,
        NETWORK
    }

    private IocBuilder ioc(Place place, Map<String, String> variables) throws IOException {
        Network network = Network.isolated();
        var script = new StringBuilder();
        for (var variable : variables.entrySet()) {
            network = place == Place.NETWORK ? network.with(variable.getKey(), variable.getValue()) : network;
            script.append("epicsEnvSet " + variable.getKey() + " " + variable.getValue() + "\n");
        }
        return Ioc.builder()
                .network(network)
                .directory(directory)
                .environment(place == Place.ENVIRONMENT ? variables : Map.of())
                .script(Files.writeString(directory.resolve("limits.cmd"), place == Place.SCRIPT ? script : ""));
    }

    /** {@code ArchitectureTest} holds that the parts of an IOC have no other settings than these two. */
    @ParameterizedTest
    @EnumSource
    void everyLimitOfTheManualReachesOneIocAndItsServers(Place place) throws Exception {
        var variables = new HashMap<String, String>();
        List<Limit> limits = LimitsPageTest.declared();
        limits.forEach(limit -> variables.put(limit.variable(), "41"));
        var seen = new ArrayList<Settings>();
        var witness = new Service() {
            @Override
            public String name() {
                return "witness";
            }

            @Override
            public Closeable start(ServiceContext context) {
                seen.add(context.settings());
                return () -> {};
            }
        };
        // A script's own lines are longer than that.
        variables.put("EPICS_KICKER_MAX_LINE_BYTES", "4100");

        try (Ioc changed = ioc(place, variables).service(witness, Map.of()).start();
                Ioc usual = ioc(place, Map.of()).service(witness, Map.of()).start()) {
            assertThat(limits).isNotEmpty().allSatisfy(limit -> {
                int given = Integer.parseInt(variables.getOrDefault(limit.variable(), ""));
                assertThat(List.of(seen.get(0), changed.network().settings()))
                        .allMatch(settings -> settings.get(limit) == given, limit.variable());
                assertThat(List.of(seen.get(1), usual.network().settings()))
                        .allMatch(settings -> settings.get(limit) != given, limit.variable());
            });
        }
    }

    static Stream<Arguments> inputsPastALimit() {
        String group = "{g:{a:{+channel:\"r.VAL\"}, \"b.c\":{+channel:\"r.DESC\"}}}";
        String rules = "asSetFilename input\niocInit";
        String request = "set_requestfile_path .\nset_savefile_path .\niocInit\ncreate_monitor_set input 5";
        String load = "dbLoadRecords input B=abc";
        return Stream.of(
                        List.of("LINE_BYTES=60", "#" + "-".repeat(70), load),
                        List.of("JSON_CHARACTERS=3", "record(ai, a) { field(INP, [1, 2, 3, 4]) }", load),
                        List.of("JSON_DEPTH=1", "record(ai, a) { field(INP, {const: [1]}) }", load),
                        List.of("INCLUDE_DEPTH=1", "include \"r.db\"", load),
                        List.of("INCLUDES=2", "include \"r.db\"\n".repeat(3), load),
                        List.of("MACRO_DEPTH=1", "record(ai, \"$($(C=B))\")", load),
                        List.of("MACRO_REFERENCES=1", "record(ai, \"$(B)$(B)\")", load),
                        List.of("MACRO_CHARACTERS=4", "record(ai, \"$(B)$(B)\")", load),
                        List.of("CALC_CHARACTERS=2", "record(calc, a) { field(CALC, \"A+B\") }", load),
                        List.of("CALC_DEPTH=2", "record(calc, a) { field(CALC, \"(((A)))\") }", load),
                        List.of(
                                "FILTER_CHARACTERS=3",
                                group.replace("r.VAL", "r.VAL[0:1]"),
                                "dbLoadGroup input\niocInit"),
                        List.of("GROUP_MAPPINGS=1", group, "dbLoadGroup input\niocInit"),
                        List.of("GROUP_DEPTH=1", group, "dbLoadGroup input\niocInit"),
                        List.of("GROUP_FILE_CHARACTERS=9", group, "dbLoadGroup input"),
                        List.of("ACF_CHARACTERS=9", "ASG(DEFAULT) { RULE(1, READ) }", rules),
                        List.of("ACF_DEPTH=1", "LATER(a) { b(c) { d(e) { f(g) } } }", rules),
                        List.of("AUTOSAVE_BYTES=3", "r.VAL\nr.DESC", request),
                        List.of("AUTOSAVE_PVS=1", "r.VAL\nr.DESC", request),
                        List.of("AUTOSAVE_INCLUDES=1", "file r.req\nfile r.req", request))
                .flatMap(row -> Stream.of(Place.values())
                        .map(place -> Arguments.of(place, row.get(0), row.get(1), row.get(2))));
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource
    void inputsPastALimit(Place place, String setting, String input, String commands) throws IOException {
        String variable = Limit.PREFIX + setting.substring(0, setting.indexOf('='));
        Files.writeString(directory.resolve("input"), input);
        Files.writeString(directory.resolve("r.db"), "record(ai, r)");
        Files.writeString(directory.resolve("r.req"), "r.VAL");
        Path script = Files.writeString(directory.resolve("st.cmd"), "dbLoadRecords r.db\n" + commands);
        var printed = new StringWriter();
        var console = new PrintWriter(printed);
        IocBuilder builder = ioc(place, Map.of(variable, setting.substring(setting.indexOf('=') + 1)));

        try {
            builder.console(console, console).script(script).prepare().close();
        } catch (RuntimeException refusal) {
            console.println(refusal.getMessage());
        }

        assertThat(printed.toString()).contains("(" + variable + ")");
    }

    @Test
    void aDriverReadsALimitOfItsOwn() throws IOException {
        Limit reply = Limit.of("EPICS_KICKER_MAX_REPLY_BYTES", 100);
        var seen = new ArrayList<Integer>();
        ioc(Place.SCRIPT, Map.of(reply.variable(), "7"))
                .device("mine", link -> {
                    seen.add(link.settings().get(reply));
                    return new Device() {};
                })
                .loadText("record(ai, r) { field(DTYP, mine) field(INP, \"@x\") }")
                .start()
                .close();

        assertThat(seen).containsExactly(7);
    }

    @Test
    void twoClientsOfOneIocDiffer() throws IOException {
        try (Ioc ioc = Ioc.builder()
                        .network(Network.isolated())
                        .loadText("record(ai, r)")
                        .start();
                Client usual = Client.on(ioc.network());
                Client strict = Client.on(ioc.network().with("EPICS_KICKER_MAX_TYPE_FIELDS", "8"))) {
            assertThat(usual.get("pva://r").asDouble()).isZero();
            assertThatThrownBy(() -> strict.get("pva://r")).hasMessageContaining("EPICS_KICKER_MAX_TYPE_FIELDS");
        }
    }

    @Test
    void theEnvironmentGivesTheNetworkUnlessOneIsChosen() throws IOException {
        Map<String, String> variables = Map.of("EPICS_CA_SERVER_PORT", "7001");
        try (Ioc open = Ioc.builder().environment(variables).prepare();
                Ioc chosen = Ioc.builder()
                        .environment(variables)
                        .network(Network.local(Map.of()))
                        .prepare()) {
            assertThat(open.network().variables()).containsAllEntriesOf(variables);
            assertThat(chosen.network().variables()).isEmpty();
        }
    }
}
