package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.internal.serving.access.acf.Acf;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** A file's rules, with its names resolved and its inputs attached. The {@link VerdictCache}'s lock guards what changes. */
final class AccessRules {
    /** An ASG whose name is this and a PV's holds that PV, if it is not a record and so has no ASG field. */
    private static final String FOR_PV = "pv:";

    final Acf acf;
    final Map<String, Set<String>> users;
    final Map<String, Set<InetAddress>> hosts;
    final Map<String, AccessInput> inputs = new HashMap<>();

    private final Map<String, SecurityGroup> groups = new HashMap<>();
    private final Map<AccessInput, List<SecurityGroup>> readers = new HashMap<>();

    AccessRules(
            Acf acf,
            Map<String, Set<String>> users,
            Map<String, Set<InetAddress>> hosts,
            Function<String, AccessInput> inputTo) {
        this.acf = acf;
        this.users = users;
        this.hosts = hosts;
        acf.groups().forEach((name, definition) -> {
            var group = new SecurityGroup(definition, pv -> inputs.computeIfAbsent(pv, inputTo));
            groups.put(name, group);
            for (String pv : Set.copyOf(definition.inputs().values())) {
                readers.computeIfAbsent(inputs.get(pv), input -> new ArrayList<>())
                        .add(group);
            }
        });
    }

    /** The name of the ASG that stands for one that is asked for. */
    String effective(String group) {
        return groups.containsKey(group) ? group : Acf.DEFAULT;
    }

    /** The ASG of a PV that is no record. */
    String groupOfPv(String name) {
        return effective(FOR_PV + name);
    }

    SecurityGroup group(String name) {
        return Objects.requireNonNull(groups.get(effective(name)));
    }

    void calculateAll() {
        groups.values().forEach(SecurityGroup::calculate);
    }

    /** Says whether an input's new value has changed the outcome of any CALC. */
    boolean calculate(AccessInput changed) {
        List<SecurityGroup> affected = readers.getOrDefault(changed, List.of());
        boolean any = false;
        for (int i = 0; i < affected.size(); i++) {
            any |= affected.get(i).calculate();
        }
        return any;
    }

    /** The most that any rule grants. The first rule that grants it says whether writes are trapped. */
    Verdict judge(AccessQuery query) {
        SecurityGroup group = group(query.group());
        Verdict best = Verdict.NONE;
        for (int i = 0; i < group.rules.size(); i++) {
            Acf.Rule rule = group.rules.get(i);
            if (rule.rights().compareTo(best.rights) > 0
                    && rule.level() >= query.level()
                    && group.holds(i)
                    && admits(rule.userGroups(), users, query.user())
                    && admits(rule.hostGroups(), hosts, query.address())) {
                best = Verdict.of(rule.rights(), rule.trapsWrites());
            }
        }
        return best;
    }

    private static <T> boolean admits(List<String> named, Map<String, Set<T>> members, T candidate) {
        return named.isEmpty()
                || named.stream()
                        .anyMatch(name -> members.getOrDefault(name, Set.of()).contains(candidate));
    }
}
