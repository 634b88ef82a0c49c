package io.kicker.cli.internal.ioc;

import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.NetworkOption;
import io.kicker.cli.internal.option.NetworkOption.Reach;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.ioc.internal.launch.IocProcess;
import io.kicker.services.demo.internal.StorageRing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs an IOC. */
@Command(
        description = "Run an IOC, with softIoc's flags.",
        sortOptions = false,
        footer = {"", "Examples:", "  kicker ioc --demo", "  kicker ioc -m P=Q1: -d magnet.db"})
public final class IocCommand extends KickerCommand {
    @Mixin
    private final SoftIocOptions softIoc = new SoftIocOptions();

    @Mixin
    private final NetworkOption network = new NetworkOption();

    @Mixin
    private final LinkOptions link = new LinkOptions();

    @Mixin
    private final FinderFlags finder = new FinderFlags();

    @Mixin
    private final HttpFlags http = new HttpFlags();

    @Option(names = "--demo", description = "Run a simulated storage ring, with every service, on loopback.")
    boolean demo;

    @Option(names = "--plugins", paramLabel = "DIR", description = "Look for plug-ins in this directory's jars too.")
    List<Path> plugins = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        IocBuilder builder = Ioc.builder().network(network.or(demo ? Reach.LOCAL : Reach.SITE));
        if (demo) {
            setUpDemo(builder);
        }
        plugins.forEach(builder::plugins);
        try {
            finder.applyTo(builder);
            http.applyTo(builder);
        } catch (IllegalArgumentException e) {
            throw wrongUsage(String.valueOf(e.getMessage()));
        }
        link.applyTo(builder, plugins);
        softIoc.applyTo(builder);
        try (Ioc ioc = builder.start()) {
            ioc.httpAddress().ifPresent(address -> invocation().err().println("HTTP on " + address));
            IocProcess.announce(ioc, invocation().out());
            if (demo) {
                DemoHints.print(ioc, invocation().environment(), invocation().out());
            }
            if (softIoc.headless) {
                ioc.awaitShutdown();
            } else {
                IocProcess.awaitEnd(invocation().in());
            }
        }
        return DONE;
    }

    private void setUpDemo(IocBuilder builder) throws IOException {
        StorageRing.addTo(builder);
        finder.store = Objects.requireNonNullElse(finder.store, ":memory:");
    }
}
