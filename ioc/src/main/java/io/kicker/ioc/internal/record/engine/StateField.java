package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A field that only shows what the engine knows of a record, such as its name or whether it is active. */
abstract class StateField extends RecordField {
    private final ScalarType type;

    private StateField(String name, ScalarType type, FieldTrait... traits) {
        super(name, traits);
        this.type = type;
    }

    static StateField number(String name, ScalarType type, @Nullable Choices menu, ToLongFunction<DbRecord> value) {
        return new StateField(name, type, FieldTrait.READ_ONLY) {
            @Override
            public Kind kind(DbRecord record) {
                return menu == null ? Kind.SCALAR : Kind.ENUM;
            }

            @Override
            public List<String> choices(DbRecord record) {
                return menu == null ? List.of() : menu.labels(record);
            }

            @Override
            public Range range() {
                return menu == null ? new Range(0, Math.scalb(1.0, Byte.SIZE * type.width()) - 1) : Range.ZERO;
            }

            @Override
            public String text(DbRecord record) {
                return menu == null
                        ? super.text(record)
                        : Conversions.label((int) value.applyAsLong(record), choices(record));
            }

            @Override
            public void read(DbRecord record, Sample into) {
                into.setInteger(type, value.applyAsLong(record));
            }
        };
    }

    static StateField text(String name, int size, Function<DbRecord, String> value, FieldTrait... traits) {
        return new StateField(name, ScalarType.STRING, traits) {
            @Override
            public int textSize(DbRecord record) {
                return size;
            }

            @Override
            public void read(DbRecord record, Sample into) {
                into.setString(value.apply(record));
            }
        };
    }

    @Override
    public final ScalarType type(DbRecord record) {
        return type;
    }

    @Override
    public final void store(DbRecord record, Sample value) {
        throw new ChannelException(name() + " cannot be changed");
    }

    /** Files that were dumped from a running IOC have these fields, and Base takes them, to no lasting effect. */
    @Override
    public final void load(DbRecord record, String text) {
        if (name().equals("NAME") || name().equals("RTYP")) {
            throw new IllegalArgumentException("it comes from the record statement, and cannot be set");
        }
    }
}
