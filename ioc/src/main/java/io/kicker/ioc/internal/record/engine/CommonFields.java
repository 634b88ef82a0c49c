package io.kicker.ioc.internal.record.engine;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.QUIET_PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static io.kicker.pvdata.ScalarType.SHORT;
import static io.kicker.pvdata.ScalarType.UBYTE;
import static io.kicker.pvdata.ScalarType.ULONG;
import static io.kicker.pvdata.ScalarType.USHORT;

import io.kicker.channel.Sample;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;

/** The fields that every record has, and its time stamp. */
public final class CommonFields {
    /** The most characters in the name of a record. */
    public static final int LONGEST_NAME = 60;

    private static final int TIME_OF_DAY = 0;
    private static final int DEVICE_TIME = -2;

    public final TextField desc;
    public final TextField asg;
    public final ChoiceField scan;
    public final ChoiceField pini;
    public final IntField phas;
    public final ChoiceField dtyp;
    public final ChoiceField prio;
    public final IntField proc;
    public final ChoiceField acks;
    public final ChoiceField ackt;
    final TextField evnt;
    final IntField tse;
    final LinkField tsel;
    final IntField disv;
    final IntField disa;
    final LinkField sdis;
    final IntField disp;
    final ChoiceField stat;
    final ChoiceField sevr;
    final TextField amsg;
    final ChoiceField diss;
    final IntField tpro;
    final IntField udf;
    final ChoiceField udfs;
    final LinkField flnk;

    CommonFields(Fields fields) {
        fields.add(StateField.text("NAME", LONGEST_NAME + 1, DbRecord::name, READ_ONLY));
        fields.add(StateField.text("RTYP", 40, record -> record.type().name()));
        desc = fields.text("DESC", 41, QUIET_PROPERTY);
        asg = fields.text("ASG", 29);
        scan = fields.menu("SCAN", Menus.SCAN);
        pini = fields.menu("PINI", Choices.of("NO", "YES", "RUN", "RUNNING", "PAUSE", "PAUSED"));
        phas = fields.integer("PHAS", SHORT);
        evnt = fields.text("EVNT", 40);
        tse = fields.integer("TSE", SHORT);
        tsel = fields.input("TSEL");
        dtyp = fields.menu("DTYP", new Devices(fields.devices));
        disv = fields.integer("DISV", SHORT).initially(1);
        disa = fields.integer("DISA", SHORT);
        sdis = fields.input("SDIS");
        disp = fields.integer("DISP", UBYTE);
        proc = fields.integer("PROC", UBYTE, PROCESSES);
        stat = fields.menu("STAT", Menus.CONDITION, READ_ONLY);
        sevr = fields.severity("SEVR", READ_ONLY);
        amsg = fields.text("AMSG", 40, READ_ONLY);
        fields.add(StateField.number("NSTA", USHORT, Menus.CONDITION, record -> record.raisedCondition.code()));
        fields.add(StateField.number("NSEV", USHORT, Menus.SEVERITY, record -> record.raisedSeverity.code()));
        fields.add(StateField.text("NAMSG", 40, record -> record.raisedMessage, READ_ONLY));
        acks = fields.severity("ACKS", READ_ONLY);
        ackt = fields.menu("ACKT", Menus.NO_YES, READ_ONLY);
        diss = fields.severity("DISS");
        Processor.declare(fields);
        prio = fields.menu("PRIO", Choices.of("LOW", "MEDIUM", "HIGH"));
        tpro = fields.integer("TPRO", UBYTE);
        udf = fields.integer("UDF", UBYTE, PROCESSES).initially(1);
        udfs = fields.severity("UDFS");
        fields.add(StateField.number("UTAG", ULONG, null, record -> Integer.toUnsignedLong(record.userTag)));
        flnk = fields.forward("FLNK");

        stat.initially(Condition.UDF.code());
        ackt.initially(1);
        udfs.initially(Severity.INVALID.code());
        pini.afterPut(record -> record.engine().piniChanged());
        Step updateList = record -> record.engine().scans().updateList(record);
        for (RecordField field : List.of(scan, phas, evnt, prio)) {
            field.afterPut(updateList);
        }
    }

    /** Gives a record the time that TSE and TSEL ask for. A PP target of TSEL was processed before the record. */
    public void stamp(DbRecord record) {
        if (borrowsTime(record)) {
            Sample theirs = record.scratch();
            if (tsel.link(record).readTime(theirs)) {
                record.setTime(theirs.epochNanos(), theirs.userTag());
            }
            return;
        }
        tsel.read(record, tse);
        if (tse.get(record) == TIME_OF_DAY) {
            record.setTime(record.engine().clock().epochNanos());
        }
    }

    /** Stamps an output again, if it had to wait. */
    public void restamp(DbRecord record) {
        if (record.processor.hasWaited()) {
            stamp(record);
        }
    }

    /** Whether the record takes its time from its input link or its device. */
    public boolean wantsDeviceTime(DbRecord record) {
        return tse.get(record) == DEVICE_TIME && tsel.isConstant(record);
    }

    /** Gives a record a time that its processing keeps. */
    public void setDeviceTime(DbRecord record, long epochNanos) {
        tse.set(record, DEVICE_TIME);
        record.setTime(epochNanos);
    }

    /** Fills in the time that the record would be given now, if no device had a say. */
    public void readPresentTime(DbRecord record, Sample into) {
        if (!borrowsTime(record) || !tsel.link(record).readTime(into)) {
            into.setTime(record.engine().clock().epochNanos(), 0);
        }
    }

    private boolean borrowsTime(DbRecord record) {
        return !tsel.isConstant(record) && tsel.link(record).spec().namesTime();
    }

    private record Devices(List<String> names) implements Choices {
        @Override
        public List<String> labels(DbRecord record) {
            return names;
        }

        @Override
        public String label(DbRecord record, int index) {
            return names.isEmpty() ? "" : Choices.super.label(record, index);
        }
    }
}
