package io.kicker.system.hosts;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * All the ways in which Kicker follows PVs of other hosts: for each PV and each protocol, the client itself, a link
 * and a gather.
 *
 * @param local the PVs of the IOC that has the links and gathers
 */
record Consumers(Witnesses witnesses, List<String> local) {
    static Consumers start(Hosts hosts, Host host, String... pvs) throws IOException {
        var database = new StringBuilder();
        var gathers = new StringJoiner(",", "{\"version\": 1, \"gathers\": [", "]}");
        var local = new ArrayList<String>();
        var all = new ArrayList<String>();
        for (String pv : pvs) {
            database.append("""
                    record(ai, "link:ca:PV") { field(INP, "PV CP MS") }
                    record(ai, "link:pva:PV") { field(INP, {pva: {pv: "PV", proc: "CP", sevr: "MS"}}) }
                    """.replace("PV", pv));
            for (String protocol : List.of("ca", "pva")) {
                String remote = protocol + "://" + pv;
                gathers.add("{\"name\": \"gather:%s:%s\", \"pvs\": [\"%s\"]}".formatted(protocol, pv, remote));
                local.add("link:" + protocol + ":" + pv);
                local.add("pva://gather:" + protocol + ":" + pv);
                all.add(remote);
            }
        }
        all.addAll(local);
        hosts.write("consumer.db", database.toString());
        hosts.write("gathers.json", gathers.toString());
        host.kicker("ioc", "-S", "-d", "consumer.db", "--gather", "--gather-file", "gathers.json")
                .awaitServing();
        return new Consumers(new Witnesses(host, all), local);
    }
}
