package io.kicker.ioc.internal.loading.check;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Wraps a database's handler, notes where each link is set, and afterwards warns of links to missing PVs. */
public final class LinkCheck implements DbHandler {
    private final DbHandler database;
    private final RecordDirectory directory;
    private final Map<FieldAddress, Location> links = new LinkedHashMap<>();
    private Supplier<Location> here = () -> Location.of("");
    private @Nullable RecordView open;

    public LinkCheck(DbHandler database, RecordDirectory directory) {
        this.database = database;
        this.directory = directory;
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
            // Filters and the $ of a long string follow the field.
            String name = spec.pvName().replaceFirst("(\\.\\w*)[$\\[{].*", "$1");
            if (directory.address(name) == null) {
                String record = name.split("\\.", 2)[0];
                String cause = directory.find(record) == null ? "is not in these files" : "is no field of that record";
                faults.warning(
                        location,
                        source.owner().name() + "." + source.field() + " links to " + name + ", which " + cause);
            }
        });
    }

    @Override
    public void begin(Supplier<Location> locator) {
        here = locator;
        database.begin(locator);
    }

    @Override
    public void record(String type, String name) {
        database.record(type, name);
        open = directory.find(name);
    }

    @Override
    public void field(String name, String value) {
        database.field(name, value);
        if (open != null && open.type().field(name) instanceof LinkField link) {
            links.put(open.address(link), here.get());
        }
    }

    @Override
    public void info(String name, String value) {
        database.info(name, value);
    }

    @Override
    public void endRecord() {
        database.endRecord();
    }

    @Override
    public void alias(String record, String alias) {
        database.alias(record, alias);
    }

    @Override
    public boolean delete(String name) {
        return database.delete(name);
    }

    @Override
    public void breakTable(String name, double[] raw, double[] engineering) {
        database.breakTable(name, raw, engineering);
    }

    @Override
    public void menu(String name, List<String> choices) {
        database.menu(name, choices);
    }
}
