package io.kicker.ioc.fault;

import java.io.Serializable;

/**
 * Something that an IOC's files name, and that neither Kicker nor a plug-in has.
 *
 * @param name what {@link io.kicker.ioc.IocBuilder#without} takes, to run the IOC without it
 */
public record Missing(Kind kind, String name) implements Serializable {
    /** What a name stands for. */
    public enum Kind {
        COMMAND("command"),
        DEVICE_SUPPORT("device support"),
        ROUTINE("routine"),
        RECORD_TYPE("record type");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    /** The flag that leaves it out, quoted for a Unix shell. */
    public String flag() {
        return "--without " + (name.matches("[\\w.:/+-]+") ? name : "'" + name.replace("'", "'\\''") + "'");
    }
}
