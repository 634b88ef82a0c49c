package io.kicker.services.finder.internal.item;

import java.util.Set;

/** The labels that an IOC gives to all its records, and the owner under which it lists them. */
public final class IocLabels {
    public static final String OWNER = "ioc";

    public static final Key IOC_NAME = Key.property("iocName");
    public static final Key HOST_NAME = Key.property("hostName");
    public static final Key TIME = Key.property("time");
    public static final Key STATUS = Key.property("pvStatus");
    public static final Key TYPE = Key.property("recordType");
    public static final Key DESCRIPTION = Key.property("recordDesc");
    public static final Key ALIAS = Key.property("alias");

    /** Marks a record that not everyone may read, for other finders on the store, which do not know its rules. */
    public static final Key RESTRICTED = Key.tag("ioc:restricted");

    private static final Set<Key> STANDARD = Set.of(IOC_NAME, HOST_NAME, TIME, STATUS, TYPE, DESCRIPTION, ALIAS);

    private IocLabels() {}

    /** Whether the very name of a property or tag may have come from a record. */
    public static boolean isFromRecord(Key key, String owner) {
        return owner.equals(OWNER) && !STANDARD.contains(key);
    }
}
