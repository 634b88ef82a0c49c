package io.kicker.ioc.internal.loading.check;

import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Collects faults in order. A template's fault is kept once, however many rows load the template. */
public final class FaultList implements Consumer<Fault> {
    static final int MOST = 10_000;

    private record Key(Location location, String cause) {}

    private final List<Fault> faults = new ArrayList<>();
    private final Set<Key> seen = new HashSet<>();
    private long dropped;
    private Fault.Level worstDropped = Fault.Level.WARNING;

    @Override
    public void accept(Fault fault) {
        if (faults.size() == MOST) {
            dropped++;
            worstDropped = fault.level() == Fault.Level.ERROR ? fault.level() : worstDropped;
        } else if (seen.add(new Key(fault.location(), fault.cause()))) {
            faults.add(fault);
        }
    }

    /** The faults, and past the limit one more that counts the rest. */
    public List<Fault> toList() {
        var all = new ArrayList<>(faults);
        if (dropped > 0) {
            Location file = Location.of(faults.get(MOST - 1).location().file());
            all.add(new Fault(worstDropped, file, dropped + " more faults are not listed", List.of()));
        }
        return List.copyOf(all);
    }
}
