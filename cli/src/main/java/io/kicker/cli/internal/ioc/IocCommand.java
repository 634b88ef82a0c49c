package io.kicker.cli.internal.ioc;

import io.kicker.cli.internal.option.Invocation;
import io.kicker.cli.internal.option.KickerCommand;
import io.kicker.cli.internal.option.NetworkOption;
import io.kicker.cli.internal.option.NetworkOption.Reach;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.IocBuilder;
import io.kicker.models.live.LiveLink;
import io.kicker.models.shared.DemoLinks;
import io.kicker.services.demo.shared.StorageRing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Runs an IOC. */
@Command(
        description = "Run an IOC, with softIoc's flags.",
        sortOptions = false,
        footer = {"", "Examples:", "  kicker ioc --demo", "  kicker ioc -m P=Q1: -d magnet.db", "  kicker ioc st.cmd"})
public final class IocCommand extends KickerCommand {
    private static final Set<String> ONLY_SETTINGS = Set.of(
            "-m",
            "-D",
            "-s",
            "-v",
            "-a",
            "--network",
            "--autosave",
            "--plugins",
            "--simulate",
            "--overlay",
            "--speed",
            "--without",
            "--low-latency",
            "--debug");

    @Mixin
    private final SoftIocOptions softIoc = new SoftIocOptions();

    @Mixin
    private final NetworkOption network = new NetworkOption();

    @Option(
            names = "--link",
            paramLabel = "MODEL[,k=v...]",
            description = "Serve all clients through a link model; see 'kicker model list'.")
    @Nullable
    String link;

    @Option(
            names = "--link-prefix",
            paramLabel = "PREFIX",
            description = "What the PVs of that link's meters start with (default: link:).")
    String linkPrefix = "link:";

    @Mixin
    private final ServiceFlags services = new ServiceFlags();

    @Mixin
    private final HttpFlags http = new HttpFlags();

    @Option(names = "--status", paramLabel = "PREFIX", description = "Serve PREFIX:HEARTBEAT and the other status PVs.")
    @Nullable
    String status;

    @Option(names = "--demo", description = "Run a simulated storage ring, with every service, on loopback.")
    boolean demo;

    @Option(
            names = "--simulate",
            description = "Stand in for missing drivers, record types and commands, apart from real IOCs.")
    boolean simulate;

    @Option(names = "--speed", paramLabel = "N", description = "Run a simulation's clock N times as fast.")
    @Nullable
    Double speed;

    @Option(
            names = "--without",
            paramLabel = "NAME",
            description =
                    "Run without a missing command, DTYP, routine or record type. It is a glob, and may be repeated.")
    List<String> without = new ArrayList<>();

    @Option(names = "--low-latency", description = "Answer sooner, by polling for 0.2 ms after each request.")
    boolean lowLatency;

    @Option(
            names = "--autosave",
            paramLabel = "DIR",
            description = "Keep the fields that info(autosaveFields) names across restarts.")
    @Nullable
    Path autosave;

    @Option(names = "--plugins", paramLabel = "DIR", description = "Look for plug-ins in this directory's jars too.")
    List<Path> plugins = new ArrayList<>();

    private @Nullable List<String> plainFlags;

    /** The command, ready to be called, if its arguments are {@linkplain PlainArguments plain}. */
    public static Optional<IocCommand> ofPlain(Invocation invocation, List<String> arguments) {
        var command = new IocCommand();
        command.setInvocation(invocation);
        command.plainFlags = PlainArguments.read(arguments, command.softIoc).orElse(null);
        return command.plainFlags == null ? Optional.empty() : Optional.of(command);
    }

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        IocBuilder builder = Ioc.builder()
                .environment(invocation().environment())
                .console(out(), err())
                .network(network.or(
                        simulate ? Reach.SIMULATION : demo ? Reach.LOCAL : Reach.SITE,
                        invocation().environment()));
        if (simulate) {
            builder.simulate();
        } else if (speed != null || !softIoc.overlays.isEmpty()) {
            throw wrongUsage((speed == null ? "--overlay" : "--speed") + " is for a simulation; add --simulate");
        }
        if (demo) {
            setUpDemo(builder);
        }
        if (lowLatency) {
            builder.lowLatency();
        }
        if (autosave != null) {
            builder.autosave(autosave);
        }
        if (status != null) {
            builder.status(status);
        }
        plugins.forEach(builder::plugins);
        without.forEach(builder::without);
        if (softIoc.headless) {
            IocProcess.ignoreHangUp();
        }
        try {
            if (speed != null) {
                builder.speed(speed);
            }
            services.applyTo(builder);
            http.applyTo(builder);
        } catch (IllegalArgumentException e) {
            throw wrongUsage(String.valueOf(e.getMessage()));
        }
        if (link != null) {
            LiveLink.of(link).withMeterPrefix(linkPrefix).attachTo(builder);
        }
        softIoc.applyTo(builder, givenOptions());
        var session = new ServingIoc();
        builder.routine("exit", session::exit).onExitRequest(() -> session.end(DONE));
        try (Ioc ioc = builder.prepare()) {
            Runtime.getRuntime().addShutdownHook(new Thread(ioc::close, "kicker-shutdown"));
            softIoc.runScript(ioc);
            if (softIoc.headless || hasSomethingToServe()) {
                ioc.start();
            } else if (!ioc.isStarted() && invocation().terminal()) {
                err().println("Nothing is served until iocInit. 'help' lists the commands.");
            }
            if (demo) {
                DemoHints.print(ioc, invocation().environment(), out());
            }
            if (!softIoc.headless) {
                session.readCommands(ioc::shell, invocation(), demo);
            }
            return session.await();
        }
    }

    /** Otherwise, as softIoc does, it leaves iocInit to the script or the operator. */
    private boolean hasSomethingToServe() {
        return givenOptions().stream().anyMatch(flag -> !ONLY_SETTINGS.contains(flag));
    }

    private void setUpDemo(IocBuilder builder) throws IOException {
        StorageRing.addTo(builder);
        builder.loadText(DemoLinks.database());
        services.gather = true;
        http.listenSomewhere();
        status = Objects.requireNonNullElse(status, "SR:IOC");
        services.finderStore = Objects.requireNonNullElse(services.finderStore, ":memory:");
    }

    private List<String> givenOptions() {
        return plainFlags != null
                ? plainFlags
                : spec.commandLine().getParseResult().matchedOptions().stream()
                        .map(OptionSpec::longestName)
                        .toList();
    }
}
