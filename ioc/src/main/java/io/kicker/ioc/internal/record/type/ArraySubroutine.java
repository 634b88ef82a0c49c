package io.kicker.ioc.internal.record.type;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.OPERATOR;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.BOOLEAN;
import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.UINT;

import io.kicker.ioc.internal.record.driver.RoutineRunner;
import io.kicker.ioc.internal.record.driver.UserCode;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.engine.Slot;
import io.kicker.ioc.internal.record.engine.TextField;
import io.kicker.ioc.internal.record.part.ArrayValue;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.ioc.internal.record.part.InputLinks;
import io.kicker.ioc.internal.record.part.Tracked;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Metadata.Range;
import java.util.List;
import java.util.stream.Stream;

/** {@code aSub}: calls a routine with 21 input arrays and 21 output arrays, of any types. VAL is its status. */
final class ArraySubroutine extends RecordType {
    private static final List<String> LETTERS = Fields.letters(21);
    private static final int ON_CHANGE = 1;
    private static final int ALWAYS = 2;

    /** The status that Base shows for a routine that cannot be called. */
    private static final int BAD_ROUTINE = (511 << 16) | 35;

    private final IntField val = fields.integer("VAL", INT);
    private final Tracked posted = Tracked.by(fields, val, "OVAL");
    private final TextField inam = fields.text("INAM", 41, READ_ONLY);
    private final TextField snam = fields.text("SNAM", 41);
    private final TextField onam = fields.text("ONAM", 41, READ_ONLY);
    private final ChoiceField lflg = fields.menu("LFLG", Choices.of("IGNORE", "READ"));
    private final LinkField subl = fields.input("SUBL", READ_ONLY);
    private final ChoiceField brsv = fields.severity("BRSV", PROCESSES);
    private final IntField eflg =
            fields.menu("EFLG", Choices.of("NEVER", "ON CHANGE", "ALWAYS")).initially(ON_CHANGE);
    private final IntField succeeding = fields.hidden(BOOLEAN);
    private final List<Port> arguments =
            Fields.series(LETTERS, letter -> port(letter, letter, fields.input("INP" + letter)));
    private final List<Result> results = Fields.series(LETTERS, this::result);
    private final List<LinkField> outputs =
            results.stream().map(result -> result.port().link()).toList();
    private final InputLinks inputs = new InputLinks(
            fields,
            arguments.stream().map(Port::link).toList(),
            arguments.stream().map(Port::value).toList());
    private final RoutineRunner routines;

    private record Port(LinkField link, ArrayField value, IntField length) {}

    private record Result(Port port, IntField postedLength, Slot<Array> posted) {}

    ArraySubroutine(UserCode userCode) {
        super("aSub");
        fields.present((record, field, into) ->
                into.display(Range.ZERO).control(field.range()).limits(Range.UNSET, Range.UNSET));
        Display.precision(fields, PROPERTY);
        Stream<Port> ports = Stream.concat(arguments.stream(), results.stream().map(Result::port));
        routines = new RoutineRunner(
                fields,
                userCode,
                Stream.<RecordField>concat(Stream.of(val), ports.map(Port::value))
                        .toList());
        routines.check(inam);
        routines.check(snam);
        snam.afterPut(record -> routines.refuseUnknown(lflg.isSet(record) ? "" : snam.get(record)));
        fields.onStart(this::start);
    }

    /** An array starts at its full length. */
    private Port port(String name, String suffix, LinkField link) {
        ChoiceField type = ArrayValue.elementType(fields, "FT" + suffix, DOUBLE);
        IntField capacity = ArrayValue.capacity(fields, "NO" + suffix);
        IntField length = fields.integer("NE" + suffix, UINT, READ_ONLY);
        ArrayField value = fields.add(
                new ArrayField(fields, name, record -> ArrayValue.typeIn(type, record), capacity, length, OPERATOR));
        value.present((record, into) -> into.borrow(link.link(record)));
        fields.onSizing(record -> length.copy(record, capacity));
        return new Port(link, value, length);
    }

    private Result result(String letter) {
        Port port = port("VAL" + letter, "V" + letter, fields.output("OUT" + letter));
        return new Result(port, fields.integer("ONV" + letter, UINT, READ_ONLY), fields.slot());
    }

    private void start(DbRecord record) {
        subl.loadConstant(record, snam);
        routines.initialise(record, inam.get(record));
        onam.set(record, snam.get(record));
        posted.reset(record);
        for (Result result : results) {
            result.postedLength().copy(record, result.port().length());
            result.posted().set(record, result.port().value().get(record));
        }
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(this::fetchName)
                .then(inputs.fetch(record -> succeeding.isSet(record) ? -1 : 0, true))
                .then(this::call)
                .then(common::stamp)
                .each(
                        record -> succeeding.isSet(record) ? InputLinks.liveAmong(outputs, record) : 0,
                        (record, index) -> outputs.get(index)
                                .write(record, results.get(index).port().value()))
                .then(this::post);
    }

    private void fetchName(DbRecord record) {
        boolean named = !lflg.isSet(record) || (subl.ready(record) && subl.read(record, snam));
        String name = snam.get(record);
        if (named && lflg.isSet(record) && !name.isEmpty() && !name.equals(onam.get(record))) {
            named = routines.knows(name);
            onam.set(record, named ? name : onam.get(record));
        }
        succeeding.set(record, named);
    }

    private void call(DbRecord record) {
        if (!succeeding.isSet(record) || inputs.failures(record) != 0) {
            succeeding.set(record, false);
            return;
        }
        boolean absent = snam.get(record).isEmpty() && !record.control().isRepeating();
        long status = absent ? 0 : routines.run(record, snam.get(record));
        if (status == RoutineRunner.PENDING) {
            return;
        }
        if (status == RoutineRunner.FAILED) {
            status = BAD_ROUTINE;
        } else if (status < 0) {
            record.raise(Condition.SOFT, brsv.severity(record));
        } else if (!absent) {
            record.setUndefined(false);
        }
        val.set(record, status);
        succeeding.set(record, status == 0);
    }

    private void post(DbRecord record) {
        int events = record.settleAlarm() | CHANGED;
        posted.postChange(record, events);
        long when = eflg.get(record);
        for (Result result : results) {
            Port port = result.port();
            Array value = port.value().get(record);
            if (when == ALWAYS) {
                record.post(port.value(), events);
                record.post(port.length(), events);
            } else if (when == ON_CHANGE && !value.equals(result.posted().get(record))) {
                result.posted().set(record, value);
                record.post(port.value(), events);
                new Tracked(port.length(), result.postedLength()).postChange(record, events);
            }
        }
    }
}
