package io.kicker.ioc.internal.record.engine;

import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import java.util.List;

/**
 * The text of a link, taken apart.
 *
 * @param target the PV's name, or else the whole text
 */
public record LinkSpec(Form form, String target, Mode mode, Inheritance inheritance) {
    /** The most characters in a link that a client writes or reads. */
    public static final int LONGEST = 1023;

    static final LinkSpec EMPTY = plain(Form.CONSTANT, "");

    private static final List<Mode> MODES = List.of(Mode.NPP, Mode.CPP, Mode.PP, Mode.CA, Mode.CP);
    private static final List<Inheritance> INHERITANCES = List.of(Inheritance.values());

    /** What kind of link the text is. */
    public enum Form {
        /** Nothing, a number, or a JSON array. */
        CONSTANT,
        PV,
        /** A JSON object, whose one key names the type of link. */
        JSON,
        /** An address for device support, which begins with {@code @} or {@code #}. */
        HARDWARE
    }

    /** How a link reaches its PV, and what that processes. */
    public enum Mode {
        NPP,
        PP,
        CA,
        CP,
        CPP
    }

    /** How much of an alarm passes along a link. */
    public enum Inheritance {
        NMS,
        MSI,
        MSS,
        MS;

        /** Raises in a record what it inherits of an alarm. */
        public void pass(Condition condition, Severity severity, String message, DbRecord receiver) {
            if (this == MSS) {
                receiver.raise(condition, severity, message);
            } else if (this == MS || (this == MSI && severity == Severity.INVALID)) {
                receiver.raise(Condition.LINK, severity);
            }
        }

        /** As the other method, for an alarm whose message may be only the name of its condition. */
        public void pass(Alarm alarm, DbRecord receiver) {
            boolean plain = alarm.message().equals(alarm.condition().name());
            pass(alarm.condition(), alarm.severity(), plain ? "" : alarm.message(), receiver);
        }
    }

    /** Any text is some link. As in Base, options are found anywhere after the name, and other words are ignored. */
    public static LinkSpec parse(String written, LinkField.Role role) {
        String text = written.strip();
        if (text.isEmpty()) {
            return EMPTY;
        } else if (text.startsWith("@") || text.startsWith("#")) {
            return plain(Form.HARDWARE, text);
        } else if (text.startsWith("{") && text.endsWith("}")) {
            return plain(Form.JSON, text);
        } else if ((text.startsWith("[") && text.endsWith("]")) || Literals.isReal(text)) {
            return plain(Form.CONSTANT, text);
        }
        int space = text.indexOf(' ');
        if (space < 0) {
            return plain(Form.PV, text);
        }
        String options = text.substring(space);
        Mode mode = firstIn(options, MODES);
        boolean allowed = switch (role) {
            case INPUT -> true;
            case OUTPUT -> mode != Mode.CP && mode != Mode.CPP;
            case FORWARD -> mode == Mode.CA;
        };
        return new LinkSpec(
                Form.PV,
                text.substring(0, space),
                allowed ? mode : Mode.NPP,
                role == LinkField.Role.FORWARD ? Inheritance.NMS : firstIn(options, INHERITANCES));
    }

    private static LinkSpec plain(Form form, String text) {
        return new LinkSpec(form, text, Mode.NPP, Inheritance.NMS);
    }

    private static <E extends Enum<E>> E firstIn(String options, List<E> words) {
        for (E word : words) {
            if (options.contains(word.name())) {
                return word;
            }
        }
        return words.get(0);
    }

    /** Whether the link goes straight to a record, if the database has one of that name. */
    public boolean mayBeLocal() {
        return form == Form.PV && (mode == Mode.NPP || mode == Mode.PP);
    }

    /** Whether this names a record's TIME, which is how TSEL asks for that record's time stamp. */
    public boolean namesTime() {
        return form == Form.PV && target.endsWith(".TIME");
    }

    /** The name of the PV to connect to. */
    public String pvName() {
        return namesTime() ? target.substring(0, target.lastIndexOf('.')) : target;
    }

    /** The text as clients read it back. */
    public String toText(LinkField.Role role) {
        if (form != Form.PV) {
            return target;
        } else if (role == LinkField.Role.FORWARD) {
            return mode == Mode.CA ? target + " CA" : target;
        }
        return target + " " + mode + " " + inheritance;
    }
}
