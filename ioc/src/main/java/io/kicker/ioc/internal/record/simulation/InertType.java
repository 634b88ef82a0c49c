package io.kicker.ioc.internal.record.simulation;

import static io.kicker.ioc.internal.record.engine.DbRecord.CHANGED;
import static io.kicker.ioc.internal.record.engine.FieldTrait.ON_SCALE;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;

import io.kicker.channel.ChannelException;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.loading.dbfile.FieldDeclaration;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.Sequence;
import io.kicker.ioc.internal.record.part.Display;
import io.kicker.pvdata.ScalarType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An unknown type of record. It has the fields that a {@code .dbd} file declares and whatever others the databases set,
 * and processing only stamps and posts its value. All can be written, so that a test can play the record's part.
 */
final class InertType extends RecordType {
    private static final Map<String, ScalarType> INTEGERS = Map.of(
            "DBF_CHAR", ScalarType.BYTE,
            "DBF_UCHAR", ScalarType.UBYTE,
            "DBF_SHORT", ScalarType.SHORT,
            "DBF_USHORT", ScalarType.USHORT,
            "DBF_ENUM", ScalarType.USHORT,
            "DBF_LONG", ScalarType.INT,
            "DBF_ULONG", ScalarType.UINT,
            "DBF_INT64", ScalarType.LONG,
            "DBF_UINT64", ScalarType.ULONG);

    private final Set<String> declared = new HashSet<>();

    InertType(String name, List<FieldDeclaration> declarations, Map<String, List<String>> menus) {
        super(name);
        fields.device("Soft Channel");
        new Display(fields, ScalarType.DOUBLE, (record, field) -> field.is(ON_SCALE));
        for (FieldDeclaration declaration : declarations) {
            // A field without access is a pointer of the C code, unless it stands for an array.
            boolean hidden = declaration.type().equals("DBF_NOACCESS")
                    && !declaration.attribute("special").equals("SPC_DBADDR");
            if (field(declaration.name()) == null && !hidden) {
                declare(declaration, menus.get(declaration.attribute("menu")));
                declared.add(declaration.name());
            }
        }
        if (field("VAL") == null) {
            fields.add(new UntypedField(fields, "VAL", 0.0, PROCESSES, ON_SCALE));
        }
    }

    private void declare(FieldDeclaration declaration, @Nullable List<String> menu) {
        String name = declaration.name();
        String type = declaration.type();
        String initial = declaration.attribute("initial");
        FieldTrait[] traits = name.equals("VAL") ? new FieldTrait[] {PROCESSES, ON_SCALE} : new FieldTrait[0];
        ScalarType integer = INTEGERS.get(type);
        if (menu != null) {
            fields.menu(name, Choices.of(menu.toArray(String[]::new)), traits)
                    .initially(menu.contains(initial) ? menu.indexOf(initial) : (long) number(initial));
        } else if (integer != null) {
            fields.integer(name, integer, traits).initially(integer.wrap((long) number(initial)));
        } else if (type.equals("DBF_DOUBLE") || type.equals("DBF_FLOAT")) {
            fields.real(name, traits).initially(number(initial));
        } else if (type.equals("DBF_STRING")) {
            int size = (int) number(declaration.attribute("size"));
            fields.text(name, size > 0 ? Math.min(size, LinkSpec.LONGEST + 1) : 40, traits)
                    .initially(initial);
        } else {
            fields.add(new UntypedField(fields, name, type.endsWith("LINK") ? "" : 0.0, traits));
        }
    }

    private static double number(String text) {
        try {
            return Conversions.parseDouble(text);
        } catch (ChannelException | IllegalArgumentException notANumber) {
            return 0;
        }
    }

    boolean isDeclared(String fieldName) {
        return declared.contains(fieldName);
    }

    @Override
    public RecordField undeclaredField(String fieldName) {
        return UntypedField.declare(fields, fieldName, allFields().size());
    }

    @Override
    protected Sequence sequence() {
        return Sequence.of(common::stamp, record -> {
            record.setUndefined(false);
            record.post(value(), record.settleAlarm() | CHANGED);
        });
    }
}
