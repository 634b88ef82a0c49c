package io.kicker.ioc.internal.record.database;

import io.kicker.ioc.internal.record.engine.RecordType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The level from which {@code dbpr} shows a field. They are those of Base's definitions, where most fields have level 1. */
public final class InterestLevels {
    private static final List<Level> BY_NAME = List.of(
            new Level(
                    0,
                    "[A-U]|AMSG|ASG|BUSY|CALC|DESC|DIS[AV]|DLYA|FMT|INDX|IVLS|LEN|NAME|NAMSG|NORD|NUSE|OCAL|OEVT|OFF"),
            new Level(0, "OMOD|OUSE|POVL|[PRS]?VAL|RBV|SEVR|SGNL|STAT|TPRO|WFLG"),
            new Level(2, "ACK[ST]|EOFF|ESLO|IVO[AV]|LCNT|NSEV|NSTA|ROFF|SDLY|SIMS|TIME|VAL[A-U]"),
            new Level(
                    3, "AFVL|[AMN]LST|CVB|HASH|INIT|INX|L[A-U]|LALM|LBRK|MCNT|NEV?[A-U]|OBIT|OFLG|OLEN|ORAW|ORBV|OVAL"),
            new Level(3, "PROC|RES|SDEF|UTAG|WDTH"),
            new Level(4, "OLDN|OLDSIMM|ORPC|RTYP"));

    /** Where a type differs, by names such as {@code ao.OVAL}. */
    private static final List<Level> BY_TYPE = List.of(
            new Level(0, "(ao|calcout)\\.OVAL|lsi\\.OLEN|sel\\.SEL[MN]|subArray\\.NELM"),
            new Level(1, "compress\\.N|seq\\.DLYA"),
            new Level(2, "aSub\\.[A-U]"),
            new Level(3, "ao\\.PVAL|aSub\\.ONAM"),
            new Level(4, "aSub\\.ONV[A-U]|compress\\.INPN"));

    private record Level(int level, Pattern names) {
        Level(int level, String names) {
            this(level, Pattern.compile(names));
        }
    }

    private InterestLevels() {}

    public static int of(RecordType type, String field) {
        return find(BY_TYPE, type.name() + "." + field)
                .or(() -> find(BY_NAME, field))
                .orElse(1);
    }

    private static Optional<Integer> find(List<Level> levels, String name) {
        return levels.stream()
                .filter(each -> each.names().matcher(name).matches())
                .map(Level::level)
                .findFirst();
    }
}
