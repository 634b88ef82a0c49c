package io.kicker.services.finder.internal.transfer;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.json.JsonOutput;
import io.kicker.services.finder.internal.table.TableWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/**
 * Writes items, one at a time, in the forms that import reads.
 *
 * @param owners the owner of each property and tag
 */
public record Exporter(Items items, Map<LabelKey, String> owners) {
    /** Gives the same items each time that it is asked. */
    public interface Items {
        void forEach(Consumer<Item> action);
    }

    /**
     * Writes a table with a header.
     *
     * @param withDefinitions whether to end with a row for each property or tag that an import would otherwise lose,
     *     or give to another owner
     */
    public void writeCsv(Writer out, boolean withDefinitions) throws IOException {
        SortedMap<LabelKey, String> impliedOwners = new TreeMap<>();
        items.forEach(item -> item.labels().forEach(label -> impliedOwners.putIfAbsent(label.key(), item.owner())));
        var table = new TableWriter(out, impliedOwners.keySet());
        items.forEach(table::item);
        owners.forEach((key, owner) -> {
            if (withDefinitions && !owner.equals(impliedOwners.get(key))) {
                table.definition(key, owner);
            }
        });
        out.flush();
    }

    /**
     * Writes ChannelFinder's list of channels, one on each line.
     *
     * @param withDefinitions whether to put it in an object, beside the lists of properties and tags
     * @return the properties and tags that are not in the output
     */
    public Set<LabelKey> writeJson(Writer out, boolean withDefinitions) throws IOException {
        var missing = new HashSet<>(withDefinitions ? Set.<LabelKey>of() : owners.keySet());
        try (var json = new JsonOutput(out, owners)) {
            var generator = json.generator();
            generator.setRootValueSeparator(null);
            if (withDefinitions) {
                generator.writeRaw("{\"properties\":");
                json.definitions(LabelKind.PROPERTY);
                generator.writeRaw(",\n\"tags\":");
                json.definitions(LabelKind.TAG);
                generator.writeRaw(",\n\"channels\":");
            }
            generator.writeRaw('[');
            String[] separator = {"\n"};
            IOConsumer<Item> line = item -> {
                generator.writeRaw(separator[0]);
                separator[0] = ",\n";
                json.item(item);
                item.labels().forEach(label -> missing.remove(label.key()));
            };
            try {
                items.forEach(line.asConsumer());
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
            generator.writeRaw((separator[0].equals("\n") ? "]" : "\n]") + (withDefinitions ? "}\n" : "\n"));
        }
        return missing;
    }
}
