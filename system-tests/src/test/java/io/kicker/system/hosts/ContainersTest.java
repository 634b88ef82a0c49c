package io.kicker.system.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An IOC on a subnet that its clients have no route to. Only two TCP ports of a node lead there, under other numbers
 * than the IOC's own.
 */
@Tag("peers")
class ContainersTest {
    private static final String INSIDE = "198.51.100.2";

    private Hosts hosts;
    private Host container;
    private Host node;
    private Host outside;

    @BeforeEach
    void build(@TempDir Path folder) throws IOException {
        hosts = new Hosts(folder);
        hosts.write("x.db", "record(ao, x) { field(VAL, 1) field(PINI, YES) }");
        hosts.name(Map.of("node", "192.0.2.10"));
        container = hosts.add(INSIDE);
        node = hosts.add("192.0.2.10", "198.51.100.1");
        node.java(PortMapper.class, "15064:" + INSIDE + ":5064", "15075:" + INSIDE + ":5075")
                .await("mapping");
        outside = hosts.add("192.0.2.2")
                .setBoth("AUTO_ADDR_LIST", "NO")
                .set("EPICS_CA_NAME_SERVERS", "node:15064")
                .set("EPICS_PVA_NAME_SERVERS", "node:15075");
    }

    @AfterEach
    void close() {
        if (hosts != null) {
            hosts.close();
        }
    }

    @Test
    void libcaAndPvxsReachKickersServer() {
        container.kicker("ioc", "-S", "-d", "x.db").awaitServing();
        outside.start("caput", "-w", "30", "-c", "x", "2").succeed();
        assertThat(outside.python("""
                from p4p.client.thread import Context
                pva = Context("pva")
                pva.put("x", pva.get("x", timeout=30) + 40, timeout=30, wait=True)
                """).succeed()).doesNotContain("ERR");
        assertThat(outside.start("caget", "-w", "30", "-t", "x").succeed().lines())
                .contains("42");
    }

    @Test
    void kickersClientReachesBaseAndPvxs() {
        container.start("softIoc", "-S", "-d", "x.db").awaitServing();
        container.python("""
                from p4p.nt import NTScalar
                from p4p.server import Server
                from p4p.server.thread import SharedPV
                Server.forever(providers=[{"x": SharedPV(nt=NTScalar("d"), initial=7)}])
                """);
        assertThat(outside.kicker("get", "-w", "60", "-t", "ca://x", "pva://x")
                        .succeed()
                        .lines())
                .containsExactly("1.0", "7.0");
        assertThat(outside.kicker("why", "-w", "30", "x").succeed())
                .containsPattern("TCP +node:15064 .192.0.2.10. +from EPICS_CA_NAME_SERVERS +answered by .*:15064")
                .containsPattern("TCP +node:15075 .192.0.2.10. +from EPICS_PVA_NAME_SERVERS +answered by .*:15075");
    }

    @Test
    void whySuggestsANameServerWhereOnlyTcpGetsThrough() {
        container.start("softIoc", "-S", "-d", "x.db").awaitServing();
        Program why = outside.set("EPICS_CA_NAME_SERVERS", "")
                .set("EPICS_CA_ADDR_LIST", "node:15064 gone 203.0.113.1")
                .kicker("why", "ca://x");
        assertThat(why.status()).isOne();
        assertThat(why.output())
                .containsPattern("gone:5064 .* the host's name is unknown")
                .containsPattern("203.0.113.1:5064 .* not searched")
                .containsPattern("Set EPICS_CA_NAME_SERVERS=.*:15064");
    }

    @Test
    void clientsLinksAndGathersFollowANameToItsNewAddress() throws IOException {
        container.kicker("ioc", "-S", "-d", "x.db").awaitServing();
        // The consumers' own IOC is found over TCP too.
        outside.set("EPICS_CA_NAME_SERVERS", "node:15064 localhost")
                .set("EPICS_PVA_NAME_SERVERS", "node:15075 localhost")
                .setBoth("CONN_TMO", "6");
        hosts.name(Map.of());
        Consumers consumers = Consumers.start(hosts, outside, "x");
        Witnesses witnesses = consumers.witnesses();
        witnesses.await(consumers.local(), Double::isNaN);

        hosts.name(Map.of("node", "192.0.2.10"));
        witnesses.await(value -> value == 1);

        node.setAddresses("192.0.2.11", "198.51.100.1");
        witnesses.await(Double::isNaN);
        container.start("caput", "-w", "30", "-c", "x", "2").succeed();
        hosts.name(Map.of("node", "192.0.2.11"));
        witnesses.await(value -> value == 2);
    }
}
