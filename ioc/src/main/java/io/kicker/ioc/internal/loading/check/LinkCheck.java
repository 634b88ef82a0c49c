package io.kicker.ioc.internal.loading.check;

import io.kicker.ioc.fault.Fault;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.explain.ProcessingGraph;
import io.kicker.ioc.internal.record.link.LinkedPv;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Notes where each link is set, and afterwards warns of links to missing PVs and of inputs that are never read. */
public final class LinkCheck {
    private final Engine engine;
    private final RecordDirectory directory;
    private final Map<FieldAddress, Location> links = new LinkedHashMap<>();

    public LinkCheck(Database database) {
        engine = database.engine();
        directory = engine.directory();
        database.onLinkLoaded(links::put);
    }

    /** Warns of each link to a name that is neither in the database nor one of the IOC's other PVs. */
    public void report(Faults faults, Predicate<String> otherPvs) {
        links.forEach((source, location) -> {
            LinkSpec spec = source.link().spec();
            boolean deleted =
                    !source.owner().equals(directory.find(source.owner().name()));
            if (deleted || spec.form() != LinkSpec.Form.PV || otherPvs.test(spec.target())) {
                return;
            }
            String name = new LinkedPv(((LinkField) source.field()).role(), spec).plainName();
            if (directory.address(name) == null) {
                RecordView record = directory.find(name.split("\\.", 2)[0]);
                if (record != null && record.missing() != null) {
                    return; // The fields of a missing type are not known.
                }
                String cause = record == null ? "is not in these files" : "is no field of that record";
                faults.warning(
                        location,
                        source.owner().name() + "." + source.field() + " links to " + name + ", which " + cause);
            }
        });
    }

    /** Reports what a record's device support has found wrong, at the record's INP or OUT. */
    public void reportDevice(Faults faults, RecordView record, Exception cause) {
        LinkField link = record.type().deviceLink();
        Location named = Location.of(record.name());
        Location place = link == null ? named : links.getOrDefault(record.address(link), named);
        if (!(cause instanceof LoadException located)) {
            faults.error(
                    place, record.name() + ": " + Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
            return;
        }
        Fault fault = located.fault();
        BiConsumer<Location, String> report = fault.level() == Fault.Level.WARNING ? faults::warning : faults::error;
        faults.within(place, () -> report.accept(fault.location(), fault.cause()));
    }

    /** Warns of each record that has an input, but that only a client would process. Its devices must have been bound. */
    public void reportUnprocessed(Faults faults) {
        for (FieldAddress input : new ProcessingGraph(engine).unreadInputs()) {
            String name = input.owner().name();
            faults.warning(
                    links.getOrDefault(input, Location.of(name)),
                    name + " reads its " + input.field()
                            + " only if a client processes it: no scan, PINI or link in these files does");
        }
    }
}
