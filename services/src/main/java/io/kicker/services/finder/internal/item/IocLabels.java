package io.kicker.services.finder.internal.item;

import java.util.Set;

/** The labels that an IOC gives to all its records, and the owner under which it lists them. */
public final class IocLabels {
    public static final String OWNER = "ioc";

    public static final LabelKey IOC_NAME = LabelKey.property("iocName");
    public static final LabelKey HOST_NAME = LabelKey.property("hostName");
    public static final LabelKey TIME = LabelKey.property("time");
    public static final LabelKey STATUS = LabelKey.property("pvStatus");
    public static final LabelKey TYPE = LabelKey.property("recordType");
    public static final LabelKey DESCRIPTION = LabelKey.property("recordDesc");
    public static final LabelKey ALIAS = LabelKey.property("alias");

    /** Marks a record that not everyone may read, for other finders on the store, which do not know its rules. */
    public static final LabelKey RESTRICTED = LabelKey.tag("ioc:restricted");

    private static final Set<LabelKey> STANDARD = Set.of(IOC_NAME, HOST_NAME, TIME, STATUS, TYPE, DESCRIPTION, ALIAS);

    private IocLabels() {}

    /** Whether the name of a property or tag, and not only its value, may have come from a record. */
    public static boolean isFromRecord(LabelKey key, String owner) {
        return owner.equals(OWNER) && !STANDARD.contains(key);
    }
}
