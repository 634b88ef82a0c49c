package io.kicker.ioc.internal.control.autosave;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.FieldWriter;
import io.kicker.ioc.time.TimeFormat;
import io.kicker.pvdata.Request;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records of {@code save_restoreStatus.db} up to date, and obeys their {@code SR_disable}. It runs on the
 * clock and never waits for the disk, so it can tell of one that hangs.
 */
final class StatusPvs {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final int SLOTS = 8;

    private final AutosaveContext context;
    private final List<SaveSet> sets;
    private final Set<String> uncreated;
    private final Supplier<@Nullable Saver> saver;
    private final Map<String, Object> shown = new HashMap<>();
    private final String prefix;
    private volatile boolean closed;
    private long ticks;
    private long ticksDisabled;

    StatusPvs(
            AutosaveContext context,
            String prefix,
            List<SaveSet> sets,
            Set<String> uncreated,
            Supplier<@Nullable Saver> saver) {
        this.context = context;
        this.prefix = prefix;
        this.sets = sets;
        this.uncreated = uncreated;
        this.saver = saver;
    }

    void start(SaveStatus restored) {
        long started = context.engine().clock().epochNanos();
        context.engine().clock().schedule(Duration.ZERO, () -> {
            show("rebootStatus", "rebootStatusStr", restored);
            show("rebootTime", time(started));
            tick();
        });
    }

    /** Whether an operator has paused saving. */
    boolean isDisabled() {
        return number("disable") != 0;
    }

    private void tick() {
        if (closed) {
            return;
        }
        context.engine().clock().schedule(TICK, this::tick);
        ticksDisabled = isDisabled() ? ticksDisabled + 1 : 0;
        if (ticksDisabled > Math.max(0, number("disableMaxSecs"))) {
            put("disable", 0);
        }
        Saver running = saver.get();
        SaveStatus worst = showSets();
        if (running != null && running.hangs()) {
            worst = new SaveStatus(SaveStatus.FAILURE, "The disk does not answer");
        } else if (isDisabled()) {
            worst = worst.orWorse(new SaveStatus(SaveStatus.WARNING, "Disabled by SR_disable"));
        }
        if (running != null || !uncreated.isEmpty()) {
            show("status", "statusStr", worst);
        }
        if (running != null && !running.hangs()) {
            put("heartbeat", ++ticks % 2);
        }
    }

    /** Gives the worst status of all sets, including those for which there are no records. */
    private SaveStatus showSets() {
        SaveStatus worst = SaveStatus.OK;
        int slot = 0;
        for (SaveSet set : sets) {
            showSlot(
                    slot++,
                    String.valueOf(set.writer().file().getFileName()),
                    methods(set),
                    set.status(),
                    set.written());
            worst = worst.orWorse(set.status());
        }
        for (String request : uncreated) {
            worst = new SaveStatus(SaveStatus.FAILURE, "Can't create " + request);
            showSlot(slot++, request, 0, worst, 0);
        }
        while (slot < SLOTS) {
            showSlot(slot++, "Not In Use", 0, SaveStatus.UNKNOWN, 0);
        }
        sets.stream()
                .filter(set -> set.written() != 0)
                .max(Comparator.comparingLong(SaveSet::written))
                .ifPresent(set ->
                        show("recentlyStr", "Wrote '" + set.writer().file().getFileName() + "'"));
        return worst;
    }

    private void showSlot(int slot, String file, int methods, SaveStatus status, long written) {
        show(slot + "_Name", file.replaceFirst("\\.[^.]*$", ""));
        show(slot + "_State", methods);
        show(slot + "_Status", slot + "_StatusStr", status);
        show(slot + "_Time", written == 0 ? "Not yet saved" : time(written));
    }

    private static int methods(SaveSet set) {
        return set.triggers().stream().mapToInt(SaveTrigger::method).reduce(0, (some, more) -> some | more);
    }

    private static String time(long epochNanos) {
        return TimeFormat.format("%a %b %d %H:%M:%S", epochNanos, ZoneId.systemDefault());
    }

    private void show(String state, String text, SaveStatus status) {
        show(text, status.text());
        show(state, status.state());
    }

    private void show(String name, Object value) {
        if (!value.equals(shown.put(name, value))) {
            put(name, value instanceof String text ? EpicsStrings.clip(text, EpicsStrings.SHORT) : value);
        }
    }

    private void put(String name, Object value) {
        FieldAddress address = find(name);
        try {
            if (address != null) {
                var unused = new FieldWriter(address).put(new Sample().setValue(value), Request.DEFAULT);
            }
        } catch (ChannelException refused) {
            shown.remove(name); // it is tried again
        }
    }

    private double number(String name) {
        FieldAddress address = find(name);
        return address != null && address.value() instanceof Number number ? number.doubleValue() : 0;
    }

    private @Nullable FieldAddress find(String name) {
        return context.settings().statusPvs ? context.engine().directory().address(prefix + "SR_" + name) : null;
    }

    void close() {
        closed = true;
    }
}
