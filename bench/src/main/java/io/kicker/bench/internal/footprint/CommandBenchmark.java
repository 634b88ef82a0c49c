package io.kicker.bench.internal.footprint;

import io.kicker.bench.internal.harness.SingleShotHarness;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.BenchDatabase;
import io.kicker.bench.internal.server.Launch;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.Program;
import io.kicker.bench.internal.server.RunningServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.network.Network;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * How long does {@code kicker get} take from start to end, and how long a program that does no more than load picocli
 * and Netty? Under JMH alone, {@code KICKER_COMMAND} must name the launcher.
 *
 * <pre>KICKER_COMMAND=./kicker java -jar benchmarks.jar CommandBenchmark</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class CommandBenchmark extends SingleShotHarness {
    private static final String WORD = "kicker-bench";

    /** The IOC, with the command that reads from it as its detail. */
    static MeasuredServer kickerGet(MeasuredServer ioc) {
        return new MeasuredServer(ServerList.KICKER, workspace -> {
            List<String> command = workspace
                    .launch()
                    .kicker("get", "--network", "local", BenchDatabase.MARKER)
                    .orElseThrow(() -> new Unavailable("there is no command line; set KICKER_COMMAND"));
            return RunningServer.at(workspace.target(ioc).network())
                    .withDetail(new Program(workspace, command))
                    .withDetail(BenchDatabase.MARKER);
        });
    }

    /** The bare program, with a class-data archive of its own and the flags that the launcher gives {@code get}. */
    static MeasuredServer bare(String name) {
        return new MeasuredServer(name, workspace -> {
            String main =
                    workspace.launch().bareProgram().orElseThrow(() -> new Unavailable("only kicker.jar has picocli"));
            Path classes = workspace.folder().resolve("bare.classes");
            String archive = "-XX:SharedArchiveFile=" + workspace.folder().resolve("bare.jsa");
            if (!Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                    .allMatch(entry -> entry.endsWith(".jar"))) {
                throw new Unavailable("class-data sharing works only from a jar");
            }
            Network network = Network.isolated();
            workspace.run(Launch.plainJava("-XX:DumpLoadedClassList=" + classes, main, WORD), network);
            workspace.run(
                    Launch.plainJava("-XX:+UseG1GC", "-Xshare:dump", "-XX:SharedClassListFile=" + classes, archive),
                    network);
            List<String> command = Launch.plainJava(
                    archive,
                    "-Xshare:on",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:-UsePerfData",
                    "-XX:+UseSerialGC",
                    main,
                    WORD);
            return RunningServer.at(network)
                    .withDetail(new Program(workspace, command))
                    .withDetail(WORD);
        });
    }

    @Override
    protected MeasuredServer ownServer(ServerList servers) {
        return kickerGet(super.ownServer(servers));
    }

    @Benchmark
    public void run() throws IOException {
        String expected = target().detail(String.class).orElseThrow();
        long start = System.nanoTime();
        String output = program().workspace().run(program().command(), target().network());
        noteTimeSince(start, 1);
        if (!output.contains(expected)) {
            throw new WrongReply("the program did not print " + expected);
        }
    }
}
