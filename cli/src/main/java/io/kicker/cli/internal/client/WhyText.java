package io.kicker.cli.internal.client;

import static java.util.stream.Collectors.joining;

import io.kicker.channel.Rights;
import io.kicker.client.shared.Diagnosis;
import io.kicker.client.shared.Diagnosis.Search;
import io.kicker.client.shared.Diagnosis.Server;
import io.kicker.client.shared.Diagnosis.Setting;
import io.kicker.client.shared.Diagnosis.Trial;
import io.kicker.text.Columns;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A diagnosis for people. The conclusion comes last, where a terminal leaves it in view. */
final class WhyText {
    private WhyText() {}

    static String of(Diagnosis diagnosis) {
        var lines = new ArrayList<String>();
        for (Trial trial : diagnosis.trials()) {
            lines.add(trial.protocol().name());
            section(lines, "Settings", trial.settings(), WhyText::row);
            section(lines, "Searches", trial.searches(), WhyText::row);
            section(lines, "Servers, for user \"" + diagnosis.user() + '"', trial.servers(), WhyText::row);
            lines.add("");
        }
        lines.add(diagnosis.name()
                + switch (diagnosis.verdict()) {
                    case OK -> " connects, and can be read.";
                    case NOT_FOUND -> " is not found: no search was answered.";
                    case UNREACHABLE -> " is found, but a server that has it does not connect.";
                    case DUPLICATE -> " has more than one server.";
                    case UNREADABLE -> " connects, but cannot be read.";
                });
        diagnosis.advice().forEach(step -> lines.add("  - " + step));
        return lines.stream().map(TerminalText::escape).collect(joining(System.lineSeparator()));
    }

    private static <T> void section(List<String> lines, String title, List<T> items, Function<T, List<String>> row) {
        if (!items.isEmpty()) {
            lines.add("  " + title);
            Columns.align(items.stream().map(row).toList()).forEach(line -> lines.add("    " + line));
        }
    }

    private static List<String> row(Setting setting) {
        return List.of(setting.variable(), setting.set() ? "set" : "default", setting.value());
    }

    private static List<String> row(Search search) {
        String outcome = search.answers().isEmpty()
                ? "no answer"
                : search.answers().stream().map(TerminalText::address).collect(joining(", ", "answered by ", ""));
        outcome = search.problem() == null ? outcome : "not searched: " + search.problem();
        return List.of(search.overTcp() ? "TCP" : "UDP", search.place(), "from " + search.origin(), outcome);
    }

    private static List<String> row(Server server) {
        InetSocketAddress sameAs = server.sameAs();
        String outcome = server.connected()
                ? "connects; " + (server.problem() == null ? "read works" : "read fails: " + server.problem()) + "; "
                        + writing(server.rights())
                : "does not connect: " + server.problem();
        return List.of(
                TerminalText.address(server.address()),
                outcome + (sameAs == null ? "" : " (the same server as " + TerminalText.address(sameAs) + ")"));
    }

    private static String writing(@Nullable Rights rights) {
        if (rights == null) {
            return "it does not say whether writing is allowed";
        }
        return rights.canWrite() ? "writing is allowed" : "writing is forbidden";
    }
}
