package io.kicker.ioc.internal.record.database;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbHandler;
import io.kicker.ioc.internal.loading.dbfile.FieldDeclaration;
import io.kicker.ioc.internal.loading.dbfile.IgnoredFieldException;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.record.engine.CommonFields;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.type.BaseTypes;
import io.kicker.text.Spelling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Builds records from the statements of database files. */
final class RecordLoader implements DbHandler {
    /** The fields whose text is only a label for people. Real databases often have one that is too long. */
    private static final Pattern LABEL =
            Pattern.compile("DESC|EGU|[ZO]NAM|(ZR|ON|TW|TH|FR|FV|SX|SV|EI|NI|TE|EL|TV|TT|FT|FF)ST");

    private final Engine engine;
    private final RecordDirectory directory;
    private final RecordSupport support;
    private @Nullable DbRecord open;
    private final Map<List<Object>, Location> jsonInfo = new HashMap<>();
    private Supplier<Location> here = () -> Location.of("");
    private final Set<String> rejected = new HashSet<>();
    private Set<RecordView> replaceable = Set.of();
    private boolean sealed;
    private @Nullable BiConsumer<FieldAddress, Location> linkListener;

    RecordLoader(Engine engine, RecordSupport support) {
        this.engine = engine;
        this.support = support;
        directory = engine.directory();
    }

    /** Refuses all statements from now on. */
    void seal() {
        sealed = true;
    }

    void makeReplaceable() {
        replaceable = Set.copyOf(directory.records());
    }

    void onLinkLoaded(BiConsumer<FieldAddress, Location> listener) {
        linkListener = listener;
    }

    /** Where an info tag was set, if it holds JSON, whose faults show only later. Otherwise the record's name. */
    Location locate(RecordView record, String tag) {
        return jsonInfo.getOrDefault(List.of(record, tag), Location.of(record.name()));
    }

    @Override
    public void begin(Supplier<Location> locator) {
        here = locator;
    }

    @Override
    public void record(String type, String name) {
        checkOpenForLoading();
        open = null;
        DbRecord record = directory.findToLoad(name);
        boolean otherType = record != null
                && !type.equals("*")
                && !type.equals(record.type().name());
        if (record == null || (otherType && replaceable.contains(record) && directory.remove(name))) {
            if (rejected.contains(name)) {
                throw new IllegalArgumentException(name + " was left out for an earlier fault");
            } else if (type.equals("*")) {
                throw new IllegalArgumentException("there is no record " + name + " to add to");
            }
            checkLength(name);
            record = new DbRecord(name, type(type), engine);
            directory.add(record);
        } else if (otherType) {
            throw new IllegalArgumentException(name + " is already a record of type " + record.type());
        }
        open = record;
    }

    private RecordType type(String name) {
        try {
            return support.type(name);
        } catch (MissingException e) {
            support.fallback().refuse(e, here.get());
            return support.type(name);
        }
    }

    @Override
    public void field(String name, String value) {
        DbRecord record = Objects.requireNonNull(open);
        try {
            set(record, name, value);
        } catch (MissingException e) {
            support.fallback().refuse(e, here.get());
            set(record, name, value);
        } catch (IllegalArgumentException refusal) {
            if (!support.fallback().skipsField(record, name)) {
                throw refusal;
            }
        }
    }

    private void set(DbRecord record, String name, String value) {
        RecordType type = record.type();
        RecordField field = type.field(name);
        field = field == null ? type.undeclaredField(name) : field;
        if (field == null) {
            throw unknownField(record, name);
        }
        try {
            extendMenu(record, field, value);
            record.load(field, value);
        } catch (MissingException e) {
            throw e.in(record + "." + name);
        } catch (IllegalArgumentException e) {
            String cause = record + "." + name + ": " + e.getMessage();
            throw field instanceof TextField && LABEL.matcher(name).matches()
                    ? new IgnoredFieldException(cause)
                    : new IllegalArgumentException(cause, e);
        }
        if (linkListener != null && field instanceof LinkField) {
            linkListener.accept(record.address(field), here.get());
        }
    }

    /**
     * Base's types have all their fields here, so one that they lack has no effect in Base either. Only a likely slip
     * for one of the type's own is an error, since the record would act wrongly without a limit such as DRVH.
     */
    private IllegalArgumentException unknownField(DbRecord record, String name) {
        RecordType type = record.type();
        String cause = type + " has no field " + name;
        String hint = Spelling.hint(
                name, type.allFields().stream().map(RecordField::name).toList());
        return BaseTypes.NAMES.contains(type.name()) && (hint.isEmpty() || isFieldOfSomeBaseType(name))
                ? new IgnoredFieldException(record + ": " + cause)
                : new IllegalArgumentException(cause + hint);
    }

    private boolean isFieldOfSomeBaseType(String name) {
        return BaseTypes.NAMES.stream().anyMatch(type -> support.type(type).field(name) != null);
    }

    /** Lengthens a menu that is open to more choices. */
    private void extendMenu(DbRecord record, RecordField field, String value) {
        CommonFields common = record.type().common();
        if (field == common.dtyp && !isNumber(value)) {
            support.allowDevice(record, value);
        } else if (field == common.scan && !engine.scans().menu().contains(value) && !isNumber(value)) {
            if (!support.fallback().takesScanPeriod(value)) {
                throw new IllegalArgumentException('"' + value + "\" is not one of "
                        + engine.scans().menu() + "; declare it in menuScan, or run with --simulate");
            }
            engine.scans().addPeriod(value);
        } else if (isUnknownBreakTable(field, value)) {
            if (!support.fallback().takesBreakTable(value)) {
                throw new IllegalArgumentException('"' + value + "\" is not one of "
                        + engine.breakTables().menu() + "; load its breakpoint table first, or run with --simulate");
            }
            double[] unchanged = {-0x1p32, 0, 0x1p32};
            engine.breakTables().define(value, unchanged, unchanged);
        }
    }

    private boolean isUnknownBreakTable(RecordField field, String value) {
        return field.name().equals("LINR") && !engine.breakTables().menu().contains(value) && !isNumber(value);
    }

    private static boolean isNumber(String text) {
        return text.chars().allMatch(Character::isDigit);
    }

    @Override
    public void info(String name, String value) {
        DbRecord record = Objects.requireNonNull(open);
        record.setInfo(name, value);
        if (value.startsWith("{")) {
            jsonInfo.put(List.of(record, name), here.get());
        }
    }

    @Override
    public void rejectRecord() {
        String name = Objects.requireNonNull(open).name();
        directory.remove(name);
        rejected.add(name);
    }

    @Override
    public void alias(String name, String alias) {
        checkOpenForLoading();
        DbRecord record = directory.findToLoad(name);
        DbRecord taken = directory.findToLoad(alias);
        if (record == null) {
            throw new IllegalArgumentException("there is no record " + name + " to give the alias " + alias);
        } else if (taken == null) {
            directory.addAlias(record, alias);
        } else if (taken != record || alias.equals(record.name())) {
            throw new IllegalArgumentException("the alias " + alias + " is already a name of " + taken);
        }
    }

    @Override
    public boolean delete(String name) {
        checkOpenForLoading();
        return directory.remove(name) || rejected.remove(name);
    }

    @Override
    public void breakTable(String name, double[] raw, double[] engineering) {
        checkOpenForLoading();
        engine.breakTables().define(name, raw, engineering);
    }

    @Override
    public void recordType(String name, List<FieldDeclaration> fields) {
        support.fallback().noteType(name, fields);
    }

    /** Only the menus that sites extend can be changed. */
    @Override
    public void menu(String name, List<String> choices) {
        checkOpenForLoading();
        support.fallback().noteMenu(name, choices);
        if (name.equals("menuConvert")) {
            choices.forEach(engine.breakTables()::offer);
        } else if (name.equals("menuScan") && directory.names().isEmpty()) {
            engine.scans().setMenu(choices);
        } else if (name.equals("menuScan")) {
            // Records that are loaded already hold positions in the menu, so it can only grow.
            choices.stream().skip(3).forEach(engine.scans()::addPeriod);
        }
    }

    private static void checkLength(String name) {
        if (name.length() > CommonFields.LONGEST_NAME) {
            throw new IllegalArgumentException("the name " + name + " has " + name.length()
                    + " characters, and the limit is " + CommonFields.LONGEST_NAME);
        }
    }

    private void checkOpenForLoading() {
        if (sealed) {
            throw new IllegalArgumentException("records cannot be loaded after iocInit");
        }
    }
}
