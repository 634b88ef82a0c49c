package io.kicker.cli.internal.client;

import io.kicker.channel.Rights;
import io.kicker.client.internal.diagnosis.Diagnosis;
import io.kicker.client.internal.diagnosis.Diagnosis.Search;
import io.kicker.client.internal.diagnosis.Diagnosis.Server;
import io.kicker.client.internal.diagnosis.Diagnosis.Setting;
import io.kicker.client.internal.diagnosis.Diagnosis.Trial;
import java.net.InetSocketAddress;
import java.util.LinkedHashMap;
import java.util.Map;

/** A diagnosis for programs. What is not known has no key. */
final class WhyJson {
    private WhyJson() {}

    static Map<String, Object> of(String name, Diagnosis diagnosis) {
        Map<String, Object> report = JsonReports.about(name);
        report.put("verdict", diagnosis.verdict().name());
        report.put("user", diagnosis.user());
        report.put("network", diagnosis.network().toString());
        report.put("protocols", diagnosis.trials().stream().map(WhyJson::of).toList());
        report.put("advice", diagnosis.advice());
        return report;
    }

    private static Map<String, Object> of(Trial trial) {
        var report = new LinkedHashMap<String, Object>();
        report.put("protocol", trial.protocol().name());
        report.put("settings", trial.settings().stream().map(WhyJson::of).toList());
        report.put("searches", trial.searches().stream().map(WhyJson::of).toList());
        report.put("servers", trial.servers().stream().map(WhyJson::of).toList());
        return report;
    }

    private static Map<String, Object> of(Setting setting) {
        var report = new LinkedHashMap<String, Object>();
        report.put("variable", setting.variable());
        report.put("value", setting.value());
        report.put("set", setting.set());
        return report;
    }

    private static Map<String, Object> of(Search search) {
        var report = new LinkedHashMap<String, Object>();
        report.put("address", search.place());
        report.put("transport", search.overTcp() ? "TCP" : "UDP");
        report.put("from", search.origin());
        report.put(
                "answers", search.answers().stream().map(TerminalText::address).toList());
        if (search.problem() != null) {
            report.put("error", search.problem());
        }
        return report;
    }

    private static Map<String, Object> of(Server server) {
        var report = new LinkedHashMap<String, Object>();
        report.put("server", TerminalText.address(server.address()));
        InetSocketAddress sameAs = server.sameAs();
        if (sameAs != null) {
            report.put("sameAs", TerminalText.address(sameAs));
        }
        report.put("connected", server.connected());
        if (server.connected()) {
            report.put("read", server.problem() == null);
        }
        Rights rights = server.rights();
        if (rights != null) {
            report.put("write", rights.canWrite());
        }
        if (server.problem() != null) {
            report.put("error", server.problem());
        }
        return report;
    }
}
