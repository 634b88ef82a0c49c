package io.kicker.cli.internal.gather;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** A gather command that calls the service, which answers with a table of gathers. */
abstract class ServiceCommand extends GatherClientCommand {
    @Option(names = "--gather-channel", paramLabel = "NAME", description = "The service's channel. Default: gather.")
    String service = "gather";

    final void printGathers(Structure table) {
        Structure columns = table.getStructure("value");
        var gathers = new ArrayList<Map<String, Object>>();
        var lines = new ArrayList<List<String>>();
        lines.add(List.copyOf(columns.toMap().keySet()));
        for (int row = 0; row < columns.getArray("name").length(); row++) {
            var gather = new LinkedHashMap<String, Object>();
            for (var column : columns.toMap().entrySet()) {
                gather.put(column.getKey(), ((Array) column.getValue()).get(row));
            }
            gathers.add(gather);
            lines.add(gather.values().stream().map(Printable::of).toList());
        }
        if (isJson()) {
            printJson(gathers);
        } else {
            printTable(lines);
        }
    }
}
