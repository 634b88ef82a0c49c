package io.kicker.ioc.internal.serving.access.acf;

import io.kicker.channel.Rights;
import io.kicker.ioc.fault.LoadException;
import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.loading.dbfile.Macros;
import io.kicker.ioc.internal.record.calc.Expression;
import io.kicker.ioc.internal.serving.access.acf.Acf.Group;
import io.kicker.ioc.internal.serving.access.acf.Acf.Name;
import io.kicker.ioc.internal.serving.access.acf.Acf.Rule;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the grammar of Base 7.0.10, in which a keyword of some later version is passed over with a warning, and the
 * rule that holds it grants nothing.
 *
 * <p>If the faults carry on, so does the parser, up to the first error of syntax. What it then gives is fit only for
 * further checks.
 */
public final class AcfParser {
    private static final Limit DEPTH = Limit.of("EPICS_KICKER_MAX_ACF_DEPTH", 32, 1000);
    private static final Pattern INPUT = Pattern.compile("INP[A-U]");
    private static final Pattern LEVEL = Pattern.compile("\\+?\\d{1,9}");
    private static final Pattern MISCASED = Pattern.compile("(?i)UAG|HAG|ASG");
    private static final Map<String, Rights> RIGHTS =
            Map.of("NONE", Rights.NONE, "READ", Rights.READ, "WRITE", Rights.READ_WRITE);

    private final Tokens tokens;
    private final Settings settings;
    private final Faults faults;
    private final Acf acf = new Acf(new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());

    private AcfParser(Tokens tokens, Settings settings, Faults faults) {
        this.settings = settings;
        this.tokens = tokens;
        this.faults = faults;
        acf.groups().put(Acf.DEFAULT, new Group(Acf.DEFAULT, Map.of(), List.of()));
    }

    /** Without macros nothing is expanded, as in Base, so {@code "$(USER)"} is a name like any other. */
    public static Acf parse(Path file, @Nullable Macros macros, Settings settings, Faults faults) {
        try (LineReader lines = LineReader.open(file, settings)) {
            return parse(file.toString(), lines, macros, faults);
        } catch (IOException e) {
            faults.error(Location.of(file.toString()), "cannot be read: " + LineReader.reason(e));
            return new Acf(Map.of(), Map.of(), Map.of(Acf.DEFAULT, new Group(Acf.DEFAULT, Map.of(), List.of())));
        }
    }

    public static Acf parse(String file, LineReader lines, @Nullable Macros macros, Faults faults) {
        var parser = new AcfParser(new Tokens(file, lines, macros), lines.settings(), faults);
        try {
            do {
                parser.definition();
            } while (parser.tokens.peek().kind() != Token.Kind.END);
        } catch (LoadException e) {
            faults.error(e.fault().location(), e.fault().cause());
        }
        return parser.acf;
    }

    private void definition() {
        Token keyword = tokens.name("UAG, HAG or ASG");
        switch (keyword.keyword()) {
            case "UAG" -> members("UAG", "a user", acf.users());
            case "HAG" -> members("HAG", "a host", acf.hosts());
            case "ASG" -> group();
            default -> unknownDefinition(keyword);
        }
    }

    private void unknownDefinition(Token keyword) {
        // To pass over a group would leave its records to DEFAULT, which may allow more.
        if (MISCASED.matcher(keyword.text()).matches()) {
            throw new LoadException(keyword.location(), "write " + keyword + " in capitals, without quotes");
        } else if (keyword.keyword().equals("RULE")
                || keyword.keyword().equals("CALC")
                || INPUT.matcher(keyword.keyword()).matches()) {
            throw new LoadException(keyword.location(), keyword.text() + " can stand only inside an ASG");
        }
        skipUnknown();
        faults.warning(keyword.location(), keyword + " is not supported, and is ignored");
    }

    private void members(String kind, String what, Map<String, List<Name>> groups) {
        Token name = argument("the name of the " + kind);
        List<Name> members = new ArrayList<>();
        if (groups.putIfAbsent(name.text(), members) != null) {
            faults.error(name.location(), kind + " " + name + " is defined already");
        }
        if (tokens.accept('{')) {
            for (Token member : list(what, '}')) {
                members.add(new Name(member.text(), member.location()));
                if (member.text().contains("$(") || member.text().contains("${")) {
                    faults.warning(member.location(), member + " is taken as it stands, since no macros are defined");
                }
            }
        }
    }

    private void group() {
        Token name = argument("the name of the ASG");
        Group earlier = acf.groups().get(name.text());
        if (earlier != null && !isBareDefault(earlier)) {
            faults.error(name.location(), "ASG " + name + " is defined already");
        }
        var group = new Group(name.text(), new TreeMap<>(), new ArrayList<>());
        acf.groups().put(name.text(), group);
        if (!tokens.accept('{')) {
            return;
        }
        Map<Location, Expression> calcs = new LinkedHashMap<>();
        do {
            if (tokens.peek().keyword().equals("RULE")) {
                rule(group, calcs);
            } else if (INPUT.matcher(tokens.peek().keyword()).matches()) {
                input(group);
            } else {
                throw tokens.unexpected("RULE, or INPA to INPU");
            }
        } while (!tokens.accept('}'));
        calcs.forEach((location, calc) -> checkInputs(group, calc, location));
    }

    private static boolean isBareDefault(Group group) {
        return group.name().equals(Acf.DEFAULT)
                && group.inputs().isEmpty()
                && group.rules().isEmpty();
    }

    private void input(Group group) {
        Token keyword = tokens.next();
        if (group.inputs().put(keyword.text().charAt(3) - 'A', argument("a PV").text()) != null) {
            faults.warning(keyword.location(), keyword.text() + " replaces an earlier one");
        }
    }

    private void checkInputs(Group group, Expression calc, Location location) {
        int missing = calc.inputs();
        for (int index : group.inputs().keySet()) {
            missing &= ~(1 << index);
        }
        if (missing == calc.inputs()) {
            faults.warning(location, "the rule never applies, since its CALC uses none of the ASG's inputs");
        } else if (missing != 0) {
            char letter = (char) ('A' + Integer.numberOfTrailingZeros(missing));
            faults.warning(location, letter + " is always 0, since the ASG has no INP" + letter);
        }
    }

    private void rule(Group group, Map<Location, Expression> calcs) {
        tokens.next();
        tokens.expect('(');
        if (!LEVEL.matcher(tokens.peek().keyword()).matches()) {
            throw tokens.unexpected("a level, 0 or 1");
        }
        int level = Integer.parseInt(tokens.next().text());
        tokens.expect(',');
        Token access = tokens.name("NONE, READ or WRITE");
        boolean traps = tokens.accept(',') && trapOption();
        tokens.expect(')');
        var conditions = new Conditions();
        if (tokens.accept('{')) {
            do {
                conditions.parseOne(calcs);
            } while (!tokens.accept('}'));
        }
        Rights rights = RIGHTS.get(access.text());
        if (rights == null) {
            faults.warning(access.location(), "the rule is ignored, since " + access + " is not NONE, READ or WRITE");
        } else if (conditions.understood) {
            group.rules().add(new Rule(level, rights, traps, conditions.users, conditions.hosts, conditions.calc));
        }
    }

    private boolean trapOption() {
        String option = tokens.peek().text();
        if (!option.equals("TRAPWRITE") && !option.equals("NOTRAPWRITE")) {
            throw tokens.unexpected("TRAPWRITE or NOTRAPWRITE");
        }
        return tokens.next().text().equals("TRAPWRITE");
    }

    /** The body of one rule. */
    private final class Conditions {
        final List<String> users = new ArrayList<>();
        final List<String> hosts = new ArrayList<>();
        boolean understood = true;

        @Nullable
        Expression calc;

        void parseOne(Map<Location, Expression> calcs) {
            Token keyword = tokens.name("UAG, HAG or CALC");
            switch (keyword.keyword()) {
                case "UAG" -> references("UAG", acf.users(), users);
                case "HAG" -> references("HAG", acf.hosts(), hosts);
                case "CALC" -> calc(argument("an expression in quotes"), calcs);
                default -> {
                    skipUnknown();
                    understood = false;
                    faults.warning(keyword.location(), "the rule is ignored, since " + keyword + " is not supported");
                }
            }
        }

        private void references(String kind, Map<String, ?> defined, List<String> into) {
            tokens.expect('(');
            for (Token name : list("the name of a " + kind, ')')) {
                if (defined.containsKey(name.text())) {
                    into.add(name.text());
                } else {
                    understood = false;
                    faults.error(name.location(), "no " + kind + " named " + name + " is defined above");
                }
            }
        }

        private void calc(Token text, Map<Location, Expression> calcs) {
            if (calc != null) {
                faults.warning(text.location(), "this CALC replaces the rule's earlier one");
            }
            try {
                calc = Expression.compile(text.text(), settings);
                if (calc.stores() != 0) {
                    throw new IllegalArgumentException("a rule may not assign to an input");
                }
                calcs.put(text.location(), calc);
            } catch (IllegalArgumentException e) {
                understood = false;
                faults.error(text.location(), "CALC " + text + ": " + e.getMessage());
            }
        }
    }

    private Token argument(String what) {
        tokens.expect('(');
        Token name = tokens.name(what);
        tokens.expect(')');
        return name;
    }

    private List<Token> list(String what, char end) {
        List<Token> names = new ArrayList<>(List.of(tokens.name(what)));
        while (tokens.peek().is(',')) {
            Token comma = tokens.next();
            if (tokens.peek().is(end)) {
                throw new LoadException(comma.location(), "a list may not end in a comma");
            }
            names.add(tokens.name(what));
        }
        if (!tokens.accept(end)) {
            throw tokens.unexpected("\",\" or \"" + end + '"');
        }
        return names;
    }

    /** Passes over the arguments and blocks that follow an unknown keyword. */
    private void skipUnknown() {
        tokens.expect('(');
        if (!tokens.accept(')')) {
            list("an argument", ')');
        }
        while (tokens.accept('{')) {
            skipUpTo('}', 1);
        }
    }

    private void skipUpTo(char end, int depth) {
        if (depth > settings.get(DEPTH)) {
            throw new LoadException(
                    tokens.peek().location(), "brackets nest deeper than " + settings.describe(DEPTH, "levels"));
        }
        while (!tokens.accept(end)) {
            if (tokens.accept('{')) {
                skipUpTo('}', depth + 1);
            } else if (tokens.accept('(')) {
                skipUpTo(')', depth + 1);
            } else if (!tokens.accept(',')) {
                tokens.name("\"" + end + '"');
            }
        }
    }
}
