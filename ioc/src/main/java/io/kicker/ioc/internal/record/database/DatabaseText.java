package io.kicker.ioc.internal.record.database;

import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.LongTextField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes records with their present settings, as a database that can be loaded again. */
public final class DatabaseText {
    /** These show what a record is doing. The others that do are those which dbpr shows only from level 3. */
    private static final Pattern STATE = Pattern.compile(
            "NAME|STAT|SEVR|N?AMSG|NSTA|NSEV|ACKS|LCNT|PACT|PUTF|RPRO|UDF|NORD|NUSE|OUSE|OFF|LEN|OLEN|[OP]VAL|POVL|OMOD|IN[A-U]V|OUTV|[CO]CLV|CLCV");

    private final Engine engine;
    private final boolean all;
    private final Map<RecordType, Map<RecordField, String>> defaults = new HashMap<>();

    /** @param all whether settings that have their default values are written too */
    public DatabaseText(Engine engine, boolean all) {
        this.engine = engine;
        this.all = all;
    }

    public List<String> lines(RecordView record) {
        var lines = new ArrayList<String>();
        lines.add("record(" + record.type().name() + "," + quote(record.name()) + ") {");
        defaults.computeIfAbsent(record.type(), this::defaultsOf).forEach((field, usual) -> {
            String value = text(record.address(field));
            // A file that sets VAL also says that the record has a value.
            boolean isValue = field == record.type().value();
            if (isValue
                    ? !record.withLock(((DbRecord) record)::isUndefined)
                    : !value.equals(usual) || (all && !value.isEmpty())) {
                lines.add("\tfield(" + field + "," + quote(value) + ")");
            }
        });
        engine.directory().aliases(record).forEach(alias -> lines.add("\talias(" + quote(alias) + ")"));
        record.info().forEach((name, value) -> lines.add("\tinfo(" + quote(name) + "," + quote(value) + ")"));
        lines.add("}");
        return lines;
    }

    private Map<RecordField, String> defaultsOf(RecordType type) {
        var blank = new DbRecord("", type, engine);
        var values = new LinkedHashMap<RecordField, String>();
        for (RecordField field : type.allFields()) {
            boolean loadable = !(field instanceof ArrayField || field instanceof LongTextField);
            if (loadable
                    && InterestLevels.of(type, field.name()) < 3
                    && !STATE.matcher(field.name()).matches()) {
                values.put(field, text(blank.address(field)));
            }
        }
        return values;
    }

    /** Numbers have all their digits, and a state is given by its number, since its label may be empty or come later. */
    private static String text(FieldAddress address) {
        if (address.type().isFloating()) {
            return address.value().toString().replaceFirst("\\.0$", "").replace("Infinity", "Inf");
        }
        String label = address.text();
        boolean isState = address.field() instanceof ChoiceField
                && (address.field() == address.owner().type().value()
                        || !address.choices().contains(label));
        return isState && !address.field().name().equals("DTYP")
                ? address.value().toString()
                : label;
    }

    private static String quote(String text) {
        return '"' + CEscapes.escape(text).replaceAll("\\$(?=[({])", "\\\\\\$") + '"';
    }
}
