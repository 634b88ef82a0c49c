package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.Connection;
import io.kicker.client.Info;
import io.kicker.client.Options;
import io.kicker.limit.Settings;
import io.kicker.pvdata.PvJson;
import io.kicker.text.JsonReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kicker info}. */
@Command(
        name = "info",
        description = "Show PVs' servers, access rights and types.",
        footer = {"", "Example:", "  kicker info SR:DCCT:Current ca://SR:DCCT:Current"})
public final class InfoCommand extends ClientCommand {
    @Parameters(arity = "1..*", paramLabel = "PV", description = PV_HELP)
    List<String> names = new ArrayList<>();

    @Override
    protected int run(Client client) {
        List<CompletableFuture<Info>> answers = names.stream()
                .map(name -> client.pv(name).infoAsync(Options.DEFAULT))
                .toList();
        return showEach(answers, CompletableFuture::join, this::show, InfoCommand::report);
    }

    private void show(Info info) {
        Connection connection = info.connection();
        String access = switch (connection.rights()) {
            case NONE -> "none";
            case READ -> "read";
            case READ_WRITE -> "read, write";
        };
        print(TerminalText.escape(info.name()));
        print("    Server:   " + TerminalText.address(connection.server()) + " (" + connection.protocol() + ")");
        print("    Access:   " + access);
        info.capacity().ifPresent(capacity -> print("    Elements: " + capacity));
        print("    Type:");
        print(TerminalText.tree(info.type(), "        "));
    }

    private static Map<String, Object> report(Info info) {
        Connection connection = info.connection();
        var report = new LinkedHashMap<String, Object>();
        report.put("name", info.name());
        report.put("protocol", connection.protocol().name());
        report.put("server", TerminalText.address(connection.server()));
        report.put("read", connection.rights().canRead());
        report.put("write", connection.rights().canWrite());
        info.capacity().ifPresent(capacity -> report.put("capacity", capacity));
        report.put("type", JsonReader.read(PvJson.writeType(info.type()), Settings.ofProcess()));
        return report;
    }
}
