package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import io.kicker.ioc.internal.loading.dbfile.DbScanner.Alphabet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parses one database file, and passes its statements to a handler. */
final class DbParser {
    private static final Alphabet WORD = new Alphabet("_-+:.[]<>;");

    /** How the lines begin at which parsing resumes after a fault, outside a record and inside. */
    private static final List<String> STATEMENTS =
            List.of("record", "grecord", "alias", "include", "breaktable", "menu");

    private static final List<String> ITEMS = List.of("field", "info", "alias", "include", "}", "record", "grecord");

    private final DbScanner in;
    private final ValueParser values;
    private final DbHandler handler;
    private final Faults faults;
    private final DbLoader.Load load;

    DbParser(DbScanner in, DbHandler handler, Faults faults, DbLoader.Load load) {
        this.in = in;
        this.values = new ValueParser(in);
        this.handler = handler;
        this.faults = faults;
        this.load = load;
        handler.begin(in::marked);
    }

    void parseFile() {
        while (in.peek() != DbScanner.END) {
            try {
                in.mark();
                statement(in.word(WORD));
            } catch (SyntaxException e) {
                in.error(e.location(), e.reason());
                in.skipToLineStarting(STATEMENTS);
            } catch (IllegalArgumentException e) {
                refused(e);
            }
        }
    }

    private void statement(String keyword) {
        switch (keyword) {
            case "record", "grecord" -> records();
            case "alias" -> {
                List<String> names = arguments(2, 2);
                handler.alias(names.get(0), checkName(names.get(1)));
            }
            case "include" -> include(DbParser::parseFile);
            case "path" -> load.path().set(string());
            case "addpath" -> load.path().add(string());
            case "breaktable" -> breakTable();
            case "menu" -> menu();
            // These describe C code, which Kicker neither has nor needs.
            case "driver", "registrar", "function" -> arguments(1, 1);
            case "variable", "link" -> arguments(1, 2);
            case "device" -> arguments(4, 4);
            case "recordtype" -> recordType();
            case "substitute" ->
                throw new SyntaxException(in.marked(), "only msi knows substitute; run the file through it first");
            default -> throw unexpected(keyword, "record, alias, include or another statement");
        }
    }

    /** Parses a record, and any that begin where the one before should have ended. */
    private void records() {
        boolean another = true;
        while (another) {
            in.expect('(');
            String type = string();
            in.expect(',');
            String name = string();
            in.expect(')');
            String open = openRecord(type, name);
            int errors = faults.tolerated();
            another = in.take('{') && body(open, '}');
            if (open != null && faults.tolerated() > errors) {
                // Without one of its fields, such as DTYP or DRVH, it would look right and act wrongly.
                handler.rejectRecord();
                faults.warning(Location.of(in.here().file()), "the record " + open + " is left out");
            }
            if (open != null) {
                handler.endRecord();
            }
        }
    }

    /** Gives the record's name, or null if its body is not for the handler. */
    private @Nullable String openRecord(String type, String name) {
        try {
            checkName(name);
            if (!type.equals("#")) {
                handler.record(type, name);
                return name;
            }
            if (!handler.delete(name)) {
                faults.warning(in.marked(), "there is no record " + name + " to delete");
            }
        } catch (IllegalArgumentException e) {
            refused(e);
        }
        return null;
    }

    /** Parses up to a closing brace or an included file's end. Says whether it took the next record's keyword instead. */
    private boolean body(@Nullable String record, int closer) {
        boolean recovering = false;
        while (in.peek() != closer) {
            try {
                if (recovering && in.peek() == DbScanner.END) {
                    return false;
                }
                in.mark();
                String keyword = in.word(WORD);
                if (closer == '}' && (keyword.equals("record") || keyword.equals("grecord"))) {
                    if (!recovering) {
                        in.error(in.marked(), "the record before this one lacks its closing }");
                    }
                    return true;
                }
                recovering = false;
                item(keyword, record);
            } catch (SyntaxException e) {
                in.error(e.location(), e.reason());
                recovering = true;
                if (in.peek() == '}' && closer != '}') {
                    in.skipLine();
                }
                in.skipToLineStarting(ITEMS);
            } catch (IllegalArgumentException e) {
                refused(e);
            }
        }
        in.take('}');
        return false;
    }

    private void item(String keyword, @Nullable String record) {
        switch (keyword) {
            case "field", "info" -> {
                in.expect('(');
                String name = string();
                in.expect(',');
                String value = values.parse();
                in.expect(')');
                if (name.isEmpty()) {
                    throw new IllegalArgumentException("the " + keyword + " has no name");
                } else if (record != null && keyword.equals("field")) {
                    handler.field(name, value);
                } else if (record != null) {
                    handler.info(name, value);
                }
            }
            case "alias" -> {
                String alias = checkName(arguments(1, 1).get(0));
                if (record != null) {
                    handler.alias(record, alias);
                }
            }
            case "include" -> include(parser -> parser.body(record, DbScanner.END));
            default -> throw unexpected(keyword, "field, info, alias or '}'");
        }
    }

    private void include(Consumer<DbParser> content) {
        load.include(string(), in.marked(), included -> content.accept(load.parser(included)));
        handler.begin(in::marked);
    }

    private void breakTable() {
        String name = arguments(1, 1).get(0);
        var table = new BreakTableBuilder(name);
        in.expect('{');
        while (!in.take('}')) {
            in.peek();
            var location = in.here();
            String number = string();
            if (!table.add(number)) {
                throw new SyntaxException(location, "expected a number, but found '" + CEscapes.escape(number) + "'");
            }
            in.take(',');
        }
        table.deliver(handler);
    }

    private void menu() {
        String name = arguments(1, 1).get(0);
        var choices = new ArrayList<String>();
        in.expect('{');
        choices(choices, '}');
        handler.menu(name, List.copyOf(choices));
    }

    private void choices(List<String> choices, int closer) {
        while (in.peek() != closer) {
            String keyword = in.word(WORD);
            switch (keyword) {
                case "choice" -> choices.add(arguments(2, 2).get(1));
                case "include" -> include(parser -> parser.choices(choices, DbScanner.END));
                default -> throw unexpected(keyword, "choice or '}'");
            }
            if (choices.size() > 0xFFFF) {
                throw new SyntaxException(in.marked(), "a menu has at most 65535 choices");
            }
        }
        in.take('}');
    }

    /** Takes the fields and their attributes, and passes over all else. */
    private void recordType() {
        String name = arguments(1, 1).get(0);
        var fields = new ArrayList<FieldDeclaration>();
        Map<String, String> attributes = new HashMap<>();
        in.expect('{');
        for (int depth = 1; depth > 0; ) {
            if (in.take('{')) {
                depth++;
            } else if (in.take('}')) {
                depth--;
            } else if (in.take('%')) {
                in.skipLine();
            } else if (!in.take('(') && !in.take(')') && !in.take(',')) {
                String word = string();
                if (depth == 1 && word.equals("field")) {
                    List<String> field = arguments(2, 2);
                    attributes = new HashMap<>();
                    fields.add(new FieldDeclaration(field.get(0), field.get(1), attributes));
                } else if (depth == 2 && in.take('(') && in.peek() != ')') {
                    attributes.put(word, string());
                }
            }
        }
        handler.recordType(name, fields);
    }

    private List<String> arguments(int fewest, int most) {
        var arguments = new ArrayList<String>(most);
        in.expect('(');
        arguments.add(string());
        while (arguments.size() < fewest || (arguments.size() < most && in.peek() == ',')) {
            in.expect(',');
            arguments.add(string());
        }
        in.expect(')');
        return arguments;
    }

    private String string() {
        int first = in.peek();
        if (first == '"') {
            return in.quoted();
        }
        if (!WORD.has(first)) {
            throw in.expected("a word or a string in double quotes");
        }
        return in.word(WORD);
    }

    private String checkName(String name) {
        if (RecordNames.isDoubtful(RecordNames.check(name))) {
            faults.warning(
                    in.marked(),
                    "the name \"" + CEscapes.escape(name)
                            + "\" should neither begin with one of -+[{ nor hold a control character");
        }
        return name;
    }

    private SyntaxException unexpected(String word, String expected) {
        return word.isEmpty()
                ? in.expected(expected)
                : new SyntaxException(in.marked(), "expected " + expected + ", but found '" + word + "'");
    }

    private void refused(IllegalArgumentException refusal) {
        String cause = String.valueOf(refusal.getMessage());
        if (refusal instanceof IgnoredFieldException) {
            faults.warning(in.marked(), cause);
        } else {
            in.error(in.marked(), cause);
        }
    }
}
