package io.kicker.ioc.shared.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.limit.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Takes all that an IOC prints, and hands each line to the sinks that want its topic. Each sink has a bounded queue and
 * a thread, so one that stalls holds up neither the IOC nor another sink.
 */
public final class IocOutput implements AutoCloseable {
    private static final long FLUSHING_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long CLOSING_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final PrintWriter results = new ShellWriter(Topic.RESULTS, this::putResult);
    private final PrintWriter errors = new ShellWriter(Topic.ERRORS, this::offerError);
    private final List<Consumer<String>> errorListeners = new CopyOnWriteArrayList<>();
    private Settings settings = Settings.ofProcess();
    private volatile Sink[] sinks = {};
    private volatile boolean closed;

    private record Sink(OutputQueue queue, Set<Topic> topics) {}

    /** The output to a console. If the writers are those of an output already, it is that one. */
    public static IocOutput toConsole(PrintWriter results, PrintWriter errors) {
        if (errors instanceof ShellWriter queued) {
            return queued.output();
        }
        var output = new IocOutput();
        if (results.equals(errors)) {
            output.addSink("console", errors, Topic.values());
        } else {
            output.addSink("stdout", results, Topic.RESULTS, Topic.STDOUT);
            output.addSink("stderr", errors, Topic.ERRORS, Topic.TRAPPED_WRITES);
        }
        return output;
    }

    /** Gives the queues an IOC's limit, in place of the process's. */
    public synchronized void limit(Settings value) {
        settings = value;
        Arrays.stream(sinks).forEach(sink -> sink.queue().limit(value));
    }

    /** Has the later lines of some topics written to a sink, which may block. Its thread bears the name. */
    public synchronized void addSink(String name, PrintWriter sink, Topic... topics) {
        var added = new Sink(new OutputQueue(name, sink, settings), Set.of(topics));
        sinks = Stream.concat(Arrays.stream(sinks), Stream.of(added)).toArray(Sink[]::new);
    }

    /** Has the later lines of {@link Topic#ERRORS} handed to a listener, in the thread that prints them. */
    public void addErrorListener(Consumer<String> listener) {
        errorListeners.add(listener);
    }

    public void tellErrorListeners(String line) {
        errorListeners.forEach(listener -> listener.accept(line));
    }

    /** Prints a line without waiting. It is dropped and counted where a queue is half full. */
    public void print(Topic topic, String line) {
        offer(topic, new Line.Text(line), false);
        if (topic == Topic.ERRORS) {
            tellErrorListeners(line);
        }
    }

    /** Logs a trapped write without waiting or allocating, and says whether every sink had room. */
    public boolean trap(Line write) {
        return offer(Topic.TRAPPED_WRITES, write, true);
    }

    private boolean offer(Topic topic, Line line, boolean essential) {
        boolean taken = true;
        for (Sink sink : sinks) {
            if (sink.topics().contains(topic)) {
                taken &= sink.queue().offer(topic, line, essential);
                if (closed) {
                    // The process may be about to end, and nobody else will wait for this line.
                    sink.queue().flush(FLUSHING_NANOS);
                }
            }
        }
        return taken;
    }

    private void offerError(String line) {
        offer(Topic.ERRORS, new Line.Text(line), true);
        tellErrorListeners(line);
    }

    private void putResult(String line) {
        queuesOf(Topic.RESULTS).forEach(queue -> queue.put(Topic.RESULTS, new Line.Text(line)));
    }

    /** For the shell's results, of which none is dropped: it blocks while a queue is full. */
    public PrintWriter results() {
        return results;
    }

    /** For the errors of the shell and of the start. */
    public PrintWriter errors() {
        return errors;
    }

    /** Waits until the results so far have been written, however long their reader takes. */
    public void awaitResults() {
        queuesOf(Topic.RESULTS).forEach(OutputQueue::drain);
    }

    /** A stream that {@linkplain #print prints}, to take the place of a standard one. */
    public PrintStream stream(Topic topic) {
        var lines = new PrintWriter(new LineWriter(line -> print(topic, line)));
        var bytes = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                lines.write(toString(UTF_8));
                reset();
            }
        };
        return new PrintStream(bytes, true, UTF_8);
    }

    /** The lines that have not fitted in a sink's queue. */
    public long droppedLines() {
        return Arrays.stream(sinks).mapToLong(sink -> sink.queue().dropped()).sum();
    }

    /** Whether a sink of a topic has failed. */
    public boolean isBroken(Topic topic) {
        return queuesOf(topic).anyMatch(OutputQueue::isBroken);
    }

    private Stream<OutputQueue> queuesOf(Topic topic) {
        return Arrays.stream(sinks)
                .filter(sink -> sink.topics().contains(topic))
                .map(Sink::queue);
    }

    /** Waits a few seconds at most for what is left, and ends the threads. */
    @Override
    public void close() {
        closed = true;
        long deadline = System.nanoTime() + CLOSING_NANOS;
        for (Sink sink : sinks) {
            sink.queue().close(deadline - System.nanoTime());
        }
    }

    /** Its flush waits for the lines, which keeps results and errors in order, but soon gives up on a stalled sink. */
    private final class ShellWriter extends PrintWriter {
        private final Topic topic;

        ShellWriter(Topic topic, Consumer<String> lines) {
            super(new LineWriter(lines));
            this.topic = topic;
        }

        IocOutput output() {
            return IocOutput.this;
        }

        @Override
        public void flush() {
            queuesOf(topic).forEach(queue -> queue.flush(FLUSHING_NANOS));
        }
    }
}
