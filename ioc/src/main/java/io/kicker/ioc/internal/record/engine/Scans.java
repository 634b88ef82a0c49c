package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.time.Clock;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Periodic and event scans. Each period has a thread, as has each PRIO for events, but only once it has records. */
public final class Scans {
    public static final int EVENT = 1;
    public static final int INTERRUPT = 2;

    private static final int FIRST_PERIOD = 3;
    private static final Limit WAITING_POSTS = Limit.of("EPICS_KICKER_MAX_WAITING_EVENTS", 10_000);

    /** A long list is scanned this many records at a time, so that it holds up nothing that shares its thread. */
    private static final int SLICE = 2048;

    private static final int FETCHED_TOGETHER = 16;
    private static final int WORDS_PER_LINE = 8;
    private static final double SHORTEST_SECONDS = 1e-4;
    private static final double LONGEST_SECONDS = 1e8;

    private final Clock clock;
    private final EngineThreads threads;
    private volatile int mostPosts;
    private final Map<Event, ScanList> events = new HashMap<>();
    private final List<Period> periods = new ArrayList<>();
    private final List<Runnable> held = new ArrayList<>();
    private final LongAdder overruns = new LongAdder();
    private volatile List<String> menu = List.of();
    private volatile boolean running;
    private long origin;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping the reads of prefetch()
    private long prefetched;

    private record Event(String name, int priority) {}

    Scans(Clock clock, EngineThreads threads) {
        this.clock = clock;
        this.threads = threads;
        var choices = new ArrayList<>(List.of("Passive", "Event", "I/O Intr"));
        for (String seconds : List.of("10", "5", "2", "1", ".5", ".2", ".1")) {
            choices.add(seconds + " second");
            periods.add(new Period(Math.round(Double.parseDouble(seconds) * 1e9)));
        }
        menu = List.copyOf(choices);
    }

    void limitPosts(Settings settings) {
        mostPosts = settings.get(WAITING_POSTS);
    }

    /** The choices of SCAN. */
    public List<String> menu() {
        return menu;
    }

    /** Replaces the choices of SCAN, before any record is loaded. The first three keep their meaning. */
    public synchronized void setMenu(List<String> choices) {
        if (choices.size() < FIRST_PERIOD) {
            throw new IllegalArgumentException("menuScan must begin with Passive, Event and I/O Intr");
        }
        List<Period> parsed = choices.stream()
                .skip(FIRST_PERIOD)
                .map(choice -> new Period(nanosOf(choice)))
                .toList();
        periods.clear();
        periods.addAll(parsed);
        menu = List.copyOf(choices);
    }

    /** Adds a choice such as {@code .05 second}, {@code 2 minutes} or {@code 20 Hz}, unless it is there. */
    public synchronized void addPeriod(String choice) {
        if (!menu.contains(choice)) {
            periods.add(new Period(nanosOf(choice)));
            var longer = new ArrayList<>(menu);
            longer.add(choice);
            menu = List.copyOf(longer);
        }
    }

    private static long nanosOf(String choice) {
        Matcher rate = Pattern.compile("\\s*+([\\d.]++(?:e[+-]?\\d++)?)\\s*+(\\w*+)\\s*+")
                .matcher(choice.toLowerCase(Locale.ROOT));
        double number = rate.matches() && Literals.isReal(rate.group(1)) ? Literals.real(rate.group(1)) : Double.NaN;
        double seconds = switch (rate.matches() ? rate.group(2) : "") {
            case "", "second", "seconds" -> number;
            case "minute", "minutes" -> number * 60;
            case "hour", "hours" -> number * 3600;
            case "hz", "hertz" -> 1 / number;
            default -> Double.NaN;
        };
        if (!(seconds >= SHORTEST_SECONDS && seconds <= LONGEST_SECONDS)) {
            throw new IllegalArgumentException(
                    '"' + choice + "\" is not a scan period, such as \".05 second\" or \"20 Hz\", of 0.1 ms or more");
        }
        return Math.round(seconds * 1e9);
    }

    /** Moves a record to the list that its SCAN, EVNT, PRIO and PHAS ask for. It needs the record's lock. */
    public void updateList(DbRecord record) {
        CommonFields common = record.common;
        if (common.scan.get(record) == INTERRUPT
                && record.driver() == null
                && !record.type().interruptsItself()) {
            common.scan.set(record, 0);
        }
        RecordDevice driver = record.driver();
        if (driver != null) {
            driver.scanChanged();
        }
        if (record.scanList != null || !record.isPassive()) {
            move(record, common.scan.getInt(record), common.evnt.get(record), common.phas.getInt(record));
        }
    }

    private synchronized void move(DbRecord record, int scan, String eventName, int phase) {
        ScanList old = record.scanList;
        if (old != null) {
            old.remove(record);
            if (old.isEmpty()) {
                events.values().remove(old);
            }
            record.scanList = null;
        }
        String event = scan == EVENT ? normalise(eventName) : null;
        if (event != null) {
            record.scanList = events.computeIfAbsent(new Event(event, record.priority()), key -> new ScanList());
            record.scanList.add(record, phase);
        } else if (scan >= FIRST_PERIOD && scan - FIRST_PERIOD < periods.size()) {
            Period period = periods.get(scan - FIRST_PERIOD);
            record.scanList = period.list;
            period.list.add(record, phase);
            period.arm();
        }
    }

    /** Events that are numbers below 256 are the same if their whole parts are, and event 0 is no event. */
    public static @Nullable String normalise(String event) {
        String name = event.strip();
        double number = Literals.isReal(name) && name.length() < 20 ? parseOr(name, -1) : -1;
        if (number >= 0 && number < 256) {
            return number < 1 ? null : Integer.toString((int) number);
        }
        return name.isEmpty() ? null : name;
    }

    private static double parseOr(String number, double otherwise) {
        try {
            return Conversions.parseDouble(number);
        } catch (RuntimeException outOfRange) {
            return otherwise;
        }
    }

    /** Processes the records that wait for an event, on this thread. The caller must hold no record's lock. */
    public void post(String event) {
        forEachList(event, (list, priority) -> scan(threads.callbacks(priority), list, list.members(), 0, () -> {}));
    }

    /**
     * Posts an event for a record that is being processed. Those that wait for it are processed on the threads of their
     * PRIO, once its lock is released. Records that post the event they wait for multiply its posts, hence the limit.
     */
    public void postFrom(DbRecord record, String event) {
        forEachList(event, (list, priority) -> {
            if (list.admitPost(mostPosts)) {
                Clock thread = threads.callbacks(priority);
                record.afterUnlock(
                        () -> threads.handOver(thread, () -> scan(thread, list, list.members(), 0, list::finishPost)));
            } else if (!list.overflowed.getAndSet(true)) {
                LoggerFactory.getLogger(Scans.class)
                        .warn(
                                "Posts of the event {} by {} are dropped while {} wait",
                                event,
                                record,
                                record.engine().settings().describe(WAITING_POSTS, "posts"));
            }
        });
    }

    /** Goes through an event's lists from the highest PRIO, unless scanning is stopped. */
    private void forEachList(String event, ObjIntConsumer<ScanList> action) {
        String name = normalise(event);
        for (int priority = EngineThreads.PRIORITIES.size() - 1; name != null && running && priority >= 0; priority--) {
            ScanList list = listOf(new Event(name, priority));
            if (list != null) {
                action.accept(list, priority);
            }
        }
    }

    private synchronized @Nullable ScanList listOf(Event event) {
        return events.get(event);
    }

    /** Starts scanning. Each period first falls due one period from now. */
    public synchronized void start() {
        if (!running) {
            running = true;
            origin = clock.nanoTime();
            periods.forEach(Period::arm);
            held.forEach(Runnable::run);
            held.clear();
        }
    }

    public boolean isRunning() {
        return running;
    }

    /** Runs a task that takes no lock now or, if scanning is stopped, when it starts. */
    public synchronized void whenRunning(Runnable task) {
        if (running) {
            task.run();
        } else {
            held.add(task);
        }
    }

    public synchronized void stop() {
        running = false;
        periods.forEach(Period::disarm);
    }

    /** The period of a choice of SCAN; zero if it has none. */
    public synchronized Duration period(int scan) {
        int index = scan - FIRST_PERIOD;
        return Duration.ofNanos(index >= 0 && index < periods.size() ? periods.get(index).nanos : 0);
    }

    /** How many periodic scans took longer than their period. */
    public long overruns() {
        return overruns.sum();
    }

    private void scan(Clock thread, ScanList list, DbRecord[] members, int from, Runnable finished) {
        int to = Math.min(members.length, from + SLICE);
        for (int i = from; i < to && running; i++) {
            if (i % FETCHED_TOGETHER == 0) {
                prefetch(members, i, Math.min(to, i + FETCHED_TOGETHER));
            }
            DbRecord record = members[i];
            LockSet held = LockSet.lockInTurn(record);
            try {
                if (record.scanList == list) {
                    record.processor.process();
                }
            } finally {
                held.release();
            }
        }
        if (to < members.length && running) {
            thread.scheduleAt(clock.nanoTime(), () -> scan(thread, list, members, to, finished));
        } else {
            finished.run();
        }
    }

    /**
     * Reads a word from each cache line of some records. A long list does not fit in the cache, and each lock is a
     * barrier, so processing would wait for one line after another; these reads wait for all of them at once.
     */
    private void prefetch(DbRecord[] members, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += members[i].reals.length + members[i].integers.length + members[i].objects.length;
            sum += (members[i].lockSet.mergedInto == null ? 0 : 1) + (members[i].isActive() ? 1 : 0);
        }
        for (int i = from; i < to; i++) {
            DbRecord record = members[i];
            sum += record.objects[record.objects.length - 1] == null ? 0 : 1;
            for (int k = record.reals.length - 1; k >= 0; k -= WORDS_PER_LINE) {
                sum += Double.doubleToRawLongBits(record.reals[k]);
            }
            for (int k = record.integers.length - 1; k >= 0; k -= WORDS_PER_LINE) {
                sum += record.integers[k];
            }
        }
        prefetched = sum;
    }

    /** One rate of scanning. It keeps to whole periods since the start, and leaves out those that it was too late for. */
    private final class Period {
        private final ScanList list = new ScanList();
        private final long nanos;
        private @Nullable Clock thread;
        private Clock.@Nullable Timer timer;

        Period(long nanos) {
            this.nanos = nanos;
        }

        void arm() {
            if (running && timer == null && !list.isEmpty()) {
                long due = origin + ((clock.nanoTime() - origin) / nanos + 1) * nanos;
                Clock own = thread == null ? threads.scans(nanos) : thread;
                thread = own;
                timer = own.scheduleAt(due, () -> scan(own, list, list.members(), 0, () -> finished(due)));
            }
        }

        private void finished(long due) {
            if (clock.nanoTime() - due >= nanos) {
                overruns.increment();
            }
            synchronized (Scans.this) {
                disarm();
                arm();
            }
        }

        void disarm() {
            if (timer != null) {
                timer.cancel();
                timer = null;
            }
        }
    }
}
