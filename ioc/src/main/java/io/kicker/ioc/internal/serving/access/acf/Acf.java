package io.kicker.ioc.internal.serving.access.acf;

import io.kicker.channel.Rights;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.record.calc.Expression;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an access configuration file says, in its own order. Rules name only groups that are here.
 *
 * @param users the members of each UAG
 * @param hosts the members of each HAG
 * @param groups the ASGs, of which {@link #DEFAULT} is always one
 */
public record Acf(Map<String, List<Name>> users, Map<String, List<Name>> hosts, Map<String, Group> groups) {
    /** The group of whatever names none, or one that the file lacks. */
    public static final String DEFAULT = "DEFAULT";

    /** A user or a host, as it was written. */
    public record Name(String text, Location location) {}

    /** An ASG, with the PVs of its inputs by their index: 0 for INPA. */
    public record Group(String name, Map<Integer, String> inputs, List<Rule> rules) {}

    /**
     * A grant of rights. Each of its conditions must hold, and an empty list is no condition.
     *
     * @param level the highest level of field that it covers
     */
    public record Rule(
            int level,
            Rights rights,
            boolean trapsWrites,
            List<String> userGroups,
            List<String> hostGroups,
            @Nullable Expression calc) {}
}
