package io.kicker.ioc.internal.record.type;

import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.LONG;

import io.kicker.ioc.internal.record.driver.UserCode;
import io.kicker.ioc.internal.record.engine.RecordType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes Base's record types by name. A type is built only when a database uses it, which keeps the start short. */
public final class BaseTypes {
    public static final List<String> NAMES = List.of(
            ("aSub aai aao ai ao bi bo calc calcout compress dfanout event fanout histogram int64in int64out longin "
                            + "longout lsi lso mbbi mbbiDirect mbbo mbboDirect permissive printf sel seq state "
                            + "stringin stringout sub subArray waveform")
                    .split(" "));

    private BaseTypes() {}

    public static @Nullable RecordType create(String name, UserCode userCode) {
        return switch (name) {
            case "aSub" -> new ArraySubroutine(userCode);
            case "aai" -> new ArrayIn(name, false);
            case "aao" -> new ArrayOut();
            case "ai" -> new AnalogIn();
            case "ao" -> new AnalogOut();
            case "bi" -> new StateIn(name, true);
            case "bo" -> new BinaryOut();
            case "calc" -> new Calc();
            case "calcout" -> new CalcOut();
            case "compress" -> new Compress();
            case "dfanout" -> new DataFanout();
            case "event" -> new EventRecord();
            case "fanout" -> new Fanout();
            case "histogram" -> new Histogram();
            case "int64in" -> new IntegerIn(name, LONG);
            case "int64out" -> new IntegerOut(name, LONG);
            case "longin" -> new IntegerIn(name, INT);
            case "longout" -> new IntegerOut(name, INT);
            case "lsi" -> new StringIn(name, true);
            case "lso" -> new StringOut(name, true);
            case "mbbi" -> new StateIn(name, false);
            case "mbbiDirect" -> new DirectBitsIn();
            case "mbbo" -> new MultiBitOut();
            case "mbboDirect" -> new DirectBitsOut();
            case "permissive" -> new Permissive();
            case "printf" -> new Printf();
            case "sel" -> new Select();
            case "seq" -> new Sequencer();
            case "state" -> new State();
            case "stringin" -> new StringIn(name, false);
            case "stringout" -> new StringOut(name, false);
            case "sub" -> new Subroutine(userCode);
            case "subArray" -> new SubArray();
            case "waveform" -> new ArrayIn(name, true);
            default -> null;
        };
    }
}
