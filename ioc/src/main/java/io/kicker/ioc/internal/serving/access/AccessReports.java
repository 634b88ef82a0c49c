package io.kicker.ioc.internal.serving.access;

import static java.util.stream.Collectors.joining;

import io.kicker.channel.Rights;
import io.kicker.ioc.internal.record.engine.FieldAddress;
import io.kicker.ioc.internal.record.engine.RecordDirectory;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.serving.access.acf.Acf;
import io.kicker.text.Printable;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The rules in force, as lines for the shell. Rules come in the file's syntax, with the present state in comments.
 * Where a group is asked for by name, the empty name stands for all.
 */
public final class AccessReports {
    private final VerdictCache verdicts;
    private final RecordDirectory directory;

    AccessReports(VerdictCache verdicts, RecordDirectory directory) {
        this.verdicts = verdicts;
        this.directory = directory;
    }

    public List<String> userGroups(String name) {
        return verdicts.withRules(rules -> definitions("UAG", name, rules.acf.users(), rules.users, Printable::quote));
    }

    public List<String> hostGroups(String name) {
        return verdicts.withRules(
                rules -> definitions("HAG", name, rules.acf.hosts(), rules.hosts, InetAddress::getHostAddress));
    }

    private static <T> List<String> definitions(
            String kind,
            String wanted,
            Map<String, List<Acf.Name>> written,
            Map<String, Set<T>> resolved,
            Function<T, String> show) {
        List<String> lines = new ArrayList<>();
        for (String group : choose(kind, wanted, written.keySet())) {
            List<String> names = written.getOrDefault(group, List.of()).stream()
                    .map(Acf.Name::text)
                    .toList();
            List<String> members = resolved.getOrDefault(group, Set.of()).stream()
                    .map(show)
                    .sorted()
                    .toList();
            lines.add(call(kind, List.of(group)) + (names.isEmpty() ? "" : " {" + quoted(names) + "}") + "  # "
                    + (members.isEmpty() ? "nobody" : String.join(", ", members)));
        }
        return lines;
    }

    public List<String> rules(String name) {
        return verdicts.withRules(rules -> {
            List<String> lines = new ArrayList<>();
            for (String group : choose("ASG", name, rules.acf.groups().keySet())) {
                List<String> body = body(rules, group);
                lines.add(call("ASG", List.of(group)) + (body.isEmpty() ? "" : " {"));
                body.forEach(line -> lines.add("    " + line));
                if (!body.isEmpty()) {
                    lines.add("}");
                }
            }
            return lines;
        });
    }

    private static List<String> body(AccessRules rules, String name) {
        List<String> lines = new ArrayList<>();
        Objects.requireNonNull(rules.acf.groups().get(name)).inputs().forEach((index, pv) -> {
            lines.add(call("INP" + (char) ('A' + index), List.of(pv)) + "  # "
                    + state(Objects.requireNonNull(rules.inputs.get(pv))));
        });
        SecurityGroup group = rules.group(name);
        for (int i = 0; i < group.rules.size(); i++) {
            Acf.Rule rule = group.rules.get(i);
            lines.add(text(rule) + (rule.calc() == null ? "" : "  # CALC is " + group.holds(i)));
        }
        return lines;
    }

    /** A count of the rules' inputs, after those that are of no use from level 1, and the others from level 2. */
    public List<String> inputs(int level) {
        return verdicts.withRules(rules -> {
            List<String> lines = new ArrayList<>();
            new TreeMap<>(rules.inputs).forEach((pv, input) -> {
                if (level > (input.good ? 1 : 0)) {
                    lines.add(Printable.quote(pv) + " " + state(input));
                }
            });
            long bad =
                    rules.inputs.values().stream().filter(input -> !input.good).count();
            lines.add(rules.inputs.size() + " channels " + bad + " not connected or invalid");
            return lines;
        });
    }

    private static String state(AccessInput input) {
        OptionalDouble value = input.reading();
        return value.isPresent() ? String.valueOf(value.getAsDouble()) : "disconnected or invalid";
    }

    private static String text(Acf.Rule rule) {
        List<String> conditions = new ArrayList<>();
        if (!rule.userGroups().isEmpty()) {
            conditions.add(call("UAG", rule.userGroups()));
        }
        if (!rule.hostGroups().isEmpty()) {
            conditions.add(call("HAG", rule.hostGroups()));
        }
        if (rule.calc() != null) {
            conditions.add(call("CALC", List.of(rule.calc().text())));
        }
        return "RULE(" + rule.level() + ", " + (rule.rights() == Rights.READ_WRITE ? "WRITE" : rule.rights())
                + (rule.trapsWrites() ? ", TRAPWRITE)" : ")")
                + (conditions.isEmpty() ? "" : " {" + String.join(" ", conditions) + "}");
    }

    /** The records of each ASG and, if asked for, the clients that have channels open in it. */
    public List<String> members(String name, boolean withClients) {
        AccessRules rules = verdicts.withRules(inForce -> inForce);
        Map<String, List<String>> members = new TreeMap<>();
        choose("ASG", name, rules.acf.groups().keySet()).forEach(group -> members.put(group, new ArrayList<>()));
        for (RecordView record : directory.records()) {
            List<String> listed = members.get(rules.effective(GuardedField.groupOf(record)));
            if (listed != null) {
                listed.add("record " + record.name());
            }
        }
        if (withClients) {
            verdicts.countChannels().forEach((query, channels) -> {
                List<String> listed = members.get(rules.effective(query.group()));
                if (listed != null) {
                    listed.add("client " + Printable.quote(query.user()) + " at "
                            + query.address().getHostAddress() + ", level " + query.level() + ": "
                            + verdicts.withRules(inForce -> inForce.judge(query)).words + "; channels: " + channels);
                }
            });
        }
        List<String> lines = new ArrayList<>();
        members.forEach((group, listed) -> {
            lines.add(call("ASG", List.of(group)));
            listed.stream().sorted().forEach(line -> lines.add("    " + line));
        });
        return lines;
    }

    /** What the rules would allow a user at an address to do with a PV. */
    public String verdict(String pv, String user, InetAddress address) {
        FieldAddress field = directory.address(pv);
        int level = field == null ? 0 : GuardedField.levelOf(field.field());
        return verdicts.withRules(rules -> {
            String group = field == null ? rules.groupOfPv(pv) : rules.effective(GuardedField.groupOf(field.owner()));
            return rules.judge(new AccessQuery(user, address, group, level)).words + " (ASG " + Printable.quote(group)
                    + ", level " + level + (field == null ? ", not a record's field)" : ")");
        });
    }

    private static Collection<String> choose(String kind, String wanted, Set<String> all) {
        if (!wanted.isEmpty() && !all.contains(wanted)) {
            throw new IllegalArgumentException("there is no " + kind + " " + Printable.quote(wanted));
        }
        return wanted.isEmpty() ? all : List.of(wanted);
    }

    private static String call(String keyword, List<String> arguments) {
        return keyword + "(" + quoted(arguments) + ")";
    }

    private static String quoted(List<String> names) {
        return names.stream().map(Printable::quote).collect(joining(", "));
    }
}
