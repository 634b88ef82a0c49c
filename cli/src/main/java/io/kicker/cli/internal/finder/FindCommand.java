package io.kicker.cli.internal.finder;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.NetworkOption;
import io.kicker.cli.internal.option.NetworkOption.Reach;
import io.kicker.client.Client;
import io.kicker.limit.Settings;
import io.kicker.services.finder.shared.FinderQuery;
import io.kicker.services.finder.shared.FinderStore;
import io.kicker.services.finder.shared.FoundItems;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Queries the item finder. */
@Command(
        description = "Look up PVs in the item finder, by name, property and tag.",
        sortOptions = false,
        footer = {
            "",
            "Globs ignore case. In one, | or a comma means OR; different terms must all hold. Examples:",
            "  kicker find 'SR:C01*' elemType=BPM --sort sEnd",
            "  kicker find elemType=BPM 'sEnd>=20' 'sEnd<100'",
            "  kicker find 'elemType=HCOR|VCOR' 'pvStatus!=Inactive' --names"
        })
public final class FindCommand extends KickerCommand {
    @Parameters(
            paramLabel = "TERM",
            description = "A GLOB for the name, PROPERTY=GLOB, PROPERTY!=GLOB, or PROPERTY<NUMBER with <, <=, > or >=.")
    List<String> given = new ArrayList<>();

    @Option(names = "--tag", paramLabel = "GLOB", description = "Only those with this tag.")
    List<String> tags = new ArrayList<>();

    @Option(names = "--no-tag", paramLabel = "GLOB", description = "Only those without this tag.")
    List<String> withoutTags = new ArrayList<>();

    @Option(names = "--show", paramLabel = "A,B", description = "Only these properties and tags.")
    List<String> show = new ArrayList<>();

    @Option(names = "--sort", paramLabel = "A,-B", description = "Sort by these properties; - descends.")
    List<String> sort = new ArrayList<>();

    @Option(names = "--size", paramLabel = "N", description = "At most this many.")
    List<Long> size = new ArrayList<>();

    @Option(names = "--from", paramLabel = "N", description = "Skip this many.")
    List<Long> from = new ArrayList<>();

    @Option(names = "--count", description = "Print only how many there are.")
    boolean count;

    @Option(names = "--names", description = "Print only the names, one on each line.")
    boolean names;

    @Option(names = "--json", description = "Print ChannelFinder's list of channels.")
    boolean json;

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Option(names = "--finder", paramLabel = "STORE", description = "Read this file or JDBC URL, and ask no IOC.")
    @Nullable
    String store;

    @Option(
            names = {"-w", "--wait"},
            paramLabel = "SECONDS",
            description = "How long to wait for the IOC. Default: 10.")
    double wait = 10;

    @Mixin
    private final NetworkOption network = new NetworkOption();

    @Override
    public Integer call() throws IOException {
        if (Stream.of(names, json, csv).filter(chosen -> chosen).count() > 1) {
            throw wrongUsage("give only one of --names, --json and --csv");
        } else if (!(wait > 0)) {
            throw wrongUsage("-w must be more than 0");
        }
        FinderQuery query = asUsage(() -> new FinderQuery(terms()));
        if (count) {
            out().println((long) ask(query::count, opened -> opened.count(query)));
        } else {
            show(ask(client -> query.find(client, json), opened -> opened.find(query)));
        }
        return out().checkError() ? FAILED : DONE;
    }

    private List<String> terms() {
        var terms = new ArrayList<>(given);
        tags.forEach(tag -> terms.add("~tag=" + tag));
        withoutTags.forEach(tag -> terms.add("~tag!=" + tag));
        (names ? List.of("") : show).forEach(columns -> terms.add("~show=" + columns));
        sort.forEach(columns -> terms.add("~sort=" + columns));
        size.forEach(number -> terms.add("~size=" + number));
        from.forEach(number -> terms.add("~from=" + number));
        return terms;
    }

    private <T> T ask(Function<Client, T> ofIoc, Function<FinderStore, T> ofStore) {
        if (store != null) {
            try (var opened = new FinderStore(store, Settings.of(invocation().environment()))) {
                return ofStore.apply(opened);
            }
        }
        Duration timeout = Duration.ofMillis((long) Math.ceil(Math.min(wait, 1e6) * 1000));
        try (Client client =
                Client.builder(network.or(Reach.SITE)).timeout(timeout).build()) {
            return ofIoc.apply(client);
        }
    }

    private void show(FoundItems found) throws IOException {
        if (json) {
            found.printJson(out());
        } else if (csv) {
            found.printCsv(out());
        } else if (names) {
            found.printNames(out());
        } else if (found.isEmpty()) {
            err().println("nothing matches");
        } else {
            found.printTable(out());
        }
    }
}
