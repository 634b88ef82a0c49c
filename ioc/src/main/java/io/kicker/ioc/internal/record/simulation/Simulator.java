package io.kicker.ioc.internal.record.simulation;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.Routine;
import io.kicker.ioc.device.RoutineCall;
import io.kicker.ioc.internal.loading.dbfile.FieldDeclaration;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.database.StandIns;
import io.kicker.ioc.internal.record.detector.AreaDetectors;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.motor.Motor;
import io.kicker.ioc.internal.record.motor.MotorSim;
import io.kicker.ioc.internal.record.overlay.Overlay;
import io.kicker.ioc.internal.record.type.BaseTypes;
import io.kicker.network.Network;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a stand-in for whatever a database names and the IOC lacks, and keeps count for the summary. */
public final class Simulator implements StandIns {
    private static final List<String> ROUTINE_FIELDS = List.of("INAM", "SNAM");

    private final Database database;
    private final SimulatedDevices hardware = new SimulatedDevices();
    private final Overlay overlay;
    private final Routine skipped;
    private final Set<List<String>> devices = new HashSet<>();
    private final Map<String, List<FieldDeclaration>> declarations = new HashMap<>();
    private final Map<String, List<String>> menus = new HashMap<>();

    /** The records whose own device support has asked for a stand-in. */
    private final Set<String> passedOn = ConcurrentHashMap.newKeySet();

    private final Set<String> routines = new HashSet<>();
    private final Set<String> scanPeriods = new TreeSet<>();
    private final Set<String> unsuitable = new TreeSet<>();
    private final Set<String> breakTables = new TreeSet<>();

    private Simulator(Database database) {
        this.database = database;
        overlay = new Overlay(database);
        skipped = new Skipped(database.engine().directory());
    }

    /** Makes a database that has loaded nothing yet a simulation. */
    public static Simulator of(Database database, MotorSim motors) {
        var simulator = new Simulator(database);
        database.setFallback(simulator);
        database.addType("motor", () -> new SiteMotor(motors));
        database.addType("scaler", Scaler::new);
        return simulator;
    }

    public Overlay overlay() {
        return overlay;
    }

    @Override
    public void noteType(String name, List<FieldDeclaration> fields) {
        if (fields.size() > UntypedField.MOST_FIELDS) {
            throw new IllegalArgumentException("a simulated type has at most " + UntypedField.MOST_FIELDS + " fields");
        } else if (!fields.isEmpty()) {
            declarations.put(name, fields);
        }
    }

    @Override
    public void noteMenu(String name, List<String> choices) {
        menus.put(name, choices);
    }

    @Override
    public RecordType type(String name) {
        return new InertType(name, declarations.getOrDefault(name, List.of()), menus);
    }

    @Override
    public DeviceSupport device(String recordType, String dtyp) {
        devices.add(List.of(recordType, dtyp));
        return hardware;
    }

    @Override
    public DeviceSupport inPlaceOf(DeviceSupport support) {
        return new DeviceSupport() {
            @Override
            public Device connect(DeviceLink link) throws IOException, InterruptedException {
                return choose(support, link).connect(link);
            }

            @Override
            public void check(DeviceLink link) throws IOException {
                choose(support, link).check(link);
            }
        };
    }

    private DeviceSupport choose(DeviceSupport support, DeviceLink link) {
        if (!support.needsStandIn(link)) {
            return support;
        }
        passedOn.add(link.recordName());
        return hardware;
    }

    @Override
    public Routine routine(String name) {
        if (!database.isInitialised()) {
            routines.add(name);
        }
        return skipped;
    }

    @Override
    public boolean takesScanPeriod(String choice) {
        scanPeriods.add(choice);
        return true;
    }

    @Override
    public boolean takesBreakTable(String name) {
        breakTables.add(name);
        return true;
    }

    /** Sites have their own versions of the types from outside Base, with other fields and choices. */
    @Override
    public boolean skipsField(DbRecord record, String field) {
        RecordType type = record.type();
        if (BaseTypes.NAMES.contains(type.name()) || (type instanceof InertType inert && !inert.isDeclared(field))) {
            return false;
        }
        unsuitable.add(record + "." + field);
        return true;
    }

    /** The lines that say what is simulated and what is inert. */
    public List<String> summary(
            AreaDetectors detectors,
            Map<String, List<String>> ofDrivers,
            Collection<String> skippedCommands,
            Network network,
            double speed) {
        List<RecordView> records = database.engine().directory().records();
        var summary = new SimulationSummary(records.size(), network, speed);
        summary.simulated("device support", records.stream().flatMap(this::simulatedDevice));
        summary.simulated(
                "record types", Stream.concat(typeNames(records, Motor.class), typeNames(records, Scaler.class)));
        summary.simulated("cameras", detectors.cameras());
        summary.simulated("detector plug-ins", detectors.plugins());
        summary.simulated("file writers, which count frames and write nothing", detectors.fileWriters());
        summary.simulated("scan rates", scanPeriods.stream());
        ofDrivers.forEach((heading, names) -> summary.add(heading, names.stream()));
        summary.add("set by the overlay", overlay.names());
        summary.inert("record types", typeNames(records, InertType.class));
        summary.inert("routines", records.stream().flatMap(this::skippedRoutines));
        summary.inert("breakpoint tables", breakTables.stream());
        summary.inert("settings, which do not suit their fields", unsuitable.stream());
        summary.inert("shell commands", skippedCommands.stream());
        return summary.lines();
    }

    private static Stream<String> typeNames(List<RecordView> records, Class<? extends RecordType> kind) {
        return records.stream().map(RecordView::type).filter(kind::isInstance).map(RecordType::name);
    }

    private Stream<String> simulatedDevice(RecordView record) {
        RecordType type = record.type();
        String dtyp = text(record, type.common().dtyp);
        boolean hasStandIn = passedOn.contains(record.name()) || devices.contains(List.of(type.name(), dtyp));
        return hasStandIn && type.deviceLink() != null ? Stream.of(dtyp) : Stream.empty();
    }

    private Stream<String> skippedRoutines(RecordView record) {
        return ROUTINE_FIELDS.stream()
                .map(name -> text(record, record.type().field(name)))
                .filter(name -> !name.isEmpty() && routines.contains(name));
    }

    private static String text(RecordView record, @Nullable RecordField field) {
        return field == null || record.type() instanceof InertType
                ? ""
                : record.address(field).text();
    }

    /** Sites have versions of the motor record with fields of their own. */
    private static final class SiteMotor extends Motor {
        SiteMotor(MotorSim motors) {
            super(motors);
        }

        @Override
        public RecordField undeclaredField(String fieldName) {
            return UntypedField.declare(fields, fieldName, allFields().size());
        }
    }

    private record Skipped(RecordDirectory directory) implements Routine {
        /** An aSub that reported success would write outputs which nobody has computed. */
        @Override
        public int run(RoutineCall call) {
            RecordView record = directory.find(call.recordName());
            return record != null && record.type().name().equals("aSub") ? 1 : 0;
        }

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
