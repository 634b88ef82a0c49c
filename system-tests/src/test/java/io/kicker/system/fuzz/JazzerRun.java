package io.kicker.system.fuzz;

import io.kicker.system.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One target under Jazzer, in a JVM of its own, for an amount of processor time. */
final class JazzerRun {
    private static final Pattern COVERAGE = Pattern.compile("cov: (\\d+)");
    private static final Pattern EXECUTIONS = Pattern.compile(JazzerEntry.EXECUTIONS + "(\\d+)");
    private static final Pattern WORD = Pattern.compile("[A-Za-z_@][A-Za-z0-9_]{1,30}");

    /** Coverage still grows if the last third of the time that was asked for added this share of it. */
    private static final double GROWTH = 0.01;

    private static final int STRETCH_SHARE = 10;
    private static final String SANITIZERS = "com.code_intelligence.jazzer.sanitizers.";

    /** @param edges the branches of Kicker's code that the corpus reaches */
    record Figures(Duration cpu, long executions, long edges, boolean endedEarly) {}

    private final String name;
    private final Path directory;
    private final Path log;

    JazzerRun(String name, Path directory) {
        this.name = name;
        this.directory = directory.toAbsolutePath();
        log = this.directory.resolve("log");
    }

    Path log() {
        return log;
    }

    Findings findings() {
        return new Findings(directory.resolve("findings"));
    }

    /**
     * Fuzzes for the least time, and on towards the most while coverage grows; then stretches what it has found. The
     * figures are Jazzer's alone. A hang ends it early.
     */
    Figures fuzz(Duration least, Duration most) throws IOException, InterruptedException {
        prepare();
        Files.deleteIfExists(log);
        Figures fuzzed = supervise(command(), least, most);
        Duration share = least.dividedBy(STRETCH_SHARE);
        Figures stretched = supervise(java(JazzerEntry.class.getName(), name, "findings", "corpus"), share, share);
        return new Figures(
                fuzzed.cpu(), fuzzed.executions(), fuzzed.edges(), fuzzed.endedEarly() || stretched.endedEarly());
    }

    private Figures supervise(List<String> command, Duration least, Duration most)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        Duration step = least.dividedBy(3);
        Duration cpu = Duration.ZERO;
        Duration nextLook = step;
        long edges = 0;
        try {
            while (!process.waitFor(1, TimeUnit.SECONDS)) {
                cpu = process.info().totalCpuDuration().orElse(cpu);
                if (cpu.compareTo(nextLook) >= 0) {
                    long before = edges;
                    edges = last(COVERAGE);
                    boolean grows = (double) edges > (double) before * (1 + GROWTH);
                    if (cpu.compareTo(grows ? most : least) >= 0) {
                        return new Figures(cpu, last(EXECUTIONS), edges, false);
                    }
                    nextLook = nextLook.plus(step);
                }
            }
            return new Figures(cpu, last(EXECUTIONS), last(COVERAGE), true);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** Adds the seeds to the corpus, and makes a dictionary of their words. */
    private void prepare() throws IOException {
        Path corpus = Files.createDirectories(directory.resolve("corpus"));
        var words = new TreeSet<String>();
        List<byte[]> seeds = Targets.named(name).seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
            WORD.matcher(Target.text(seeds.get(i)))
                    .results()
                    .map(MatchResult::group)
                    .forEach(word -> words.add('"' + word + '"'));
        }
        words.add("\"\\xff\\xff\\xff\\x7f\"");
        Files.write(directory.resolve("dictionary"), words);
    }

    /** The command for a JVM whose log is {@link Swallowed}. */
    static List<String> java(String mainClass, String... arguments) {
        var options =
                List.of("-ea", "-Xmx512m", "-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow", Swallowed.OPTION);
        return Jvm.command(options, mainClass, arguments);
    }

    private List<String> command() {
        return java(
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerEntry.class.getName(),
                "--target_args=" + name + " findings",
                "--instrumentation_includes=io.kicker.**",
                "--instrumentation_excludes=io.kicker.system.fuzz.**",
                "--custom_hook_includes=io.kicker.**",
                "--custom_hook_excludes=io.kicker.system.fuzz.**",
                // The first makes regular expressions so slow that they take most of the time. The second reports any
                // that come from the input, as those of a protocol file are meant to.
                "--disabled_hooks=" + SANITIZERS + "RegexRoadblocks"
                        + (name.equals("stream") ? File.pathSeparator + SANITIZERS + "RegexInjection" : ""),
                "-dict=dictionary",
                "-max_len=4096",
                "-timeout=86400", // The driver finds hangs.
                "-report_slow_units=86400",
                "corpus");
    }

    private long last(Pattern figure) throws IOException {
        long value = 0;
        for (Matcher found = figure.matcher(Files.readString(log, StandardCharsets.ISO_8859_1)); found.find(); ) {
            value = Long.parseLong(found.group(1));
        }
        return value;
    }
}
