package io.kicker.drivers.stream.internal.protocol;

import io.kicker.drivers.stream.internal.format.Bytes;
import io.kicker.drivers.stream.internal.format.Direction;
import io.kicker.drivers.stream.internal.format.FixedPart;
import io.kicker.drivers.stream.internal.format.Part;
import io.kicker.drivers.stream.internal.format.StreamLimits;
import io.kicker.drivers.stream.internal.format.Symbol;
import io.kicker.drivers.stream.internal.message.InMessage;
import io.kicker.drivers.stream.internal.message.OutMessage;
import io.kicker.drivers.stream.internal.protocol.Definition.Block;
import io.kicker.drivers.stream.internal.protocol.Definition.Scope;
import io.kicker.drivers.stream.internal.protocol.Definition.Statement;
import io.kicker.ioc.fault.LoadException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles one call of a protocol. */
final class ProtocolCompiler {
    private static final Pattern EVENT = Pattern.compile("(?:\\( ?([^ ()]++) ?\\) ?)?(.*)", Pattern.DOTALL);
    private static final long LARGEST_NUMBER = 0xffff_ffffL;

    private final Definition definition;
    private final References references;
    private final Supplier<ZonedDateTime> now;
    private final StreamLimits limits;
    private final List<FixedPart> inSeparator;
    private final List<FixedPart> outSeparator;
    private final boolean ignoresExtraInput;

    ProtocolCompiler(Definition definition, ProtocolCall call, Supplier<ZonedDateTime> now, StreamLimits limits) {
        this.limits = limits;
        this.definition = definition;
        this.now = now;
        references = new References(definition, call, limits);
        Statement separator = definition.variable("separator");
        List<Symbol> symbols =
                separator == null ? List.of() : StringDecoder.decode(separator.operands(), references, false);
        inSeparator = FixedPart.parse(symbols, Direction.IN);
        outSeparator = FixedPart.parse(symbols, Direction.OUT);
        ignoresExtraInput = ignoresExtraInput(definition.variable("extrainput"), references);
    }

    StreamProtocol compile() {
        SystemVariables settings = settings();
        List<Command> commands = commands(definition.statements());
        var handlers = new EnumMap<Handler, List<Command>>(Handler.class);
        for (Scope scope : List.of(definition.locals(), definition.globals())) {
            for (Block block : scope.handlers().values()) {
                handlers.computeIfAbsent(handler(block.name()), unset -> commands(block.statements()));
            }
        }
        Token name = definition.name();
        return new StreamProtocol(
                new Bytes(name.text()).decode(),
                name.location(),
                settings,
                commands,
                handlers,
                references.argumentsUsed());
    }

    private SystemVariables settings() {
        long replyTimeout = number("replytimeout", 1000);
        return new SystemVariables(
                Duration.ofMillis(number("locktimeout", 5000)),
                Duration.ofMillis(number("writetimeout", 100)),
                Duration.ofMillis(replyTimeout),
                Duration.ofMillis(number("readtimeout", 100)),
                Duration.ofMillis(number("pollperiod", replyTimeout)),
                number("maxinput", 0),
                terminator("interminator"),
                terminator("outterminator"));
    }

    private @Nullable Bytes terminator(String name) {
        Statement assignment = definition.variable(definition.variable(name) == null ? "terminator" : name);
        if (assignment == null) {
            return null;
        }
        var bytes = new StringBuilder();
        for (Symbol symbol : StringDecoder.decode(assignment.operands(), references, false)) {
            if (FixedPart.isWildcard(symbol)) {
                throw new LoadException(symbol.location(), "a terminator cannot have \\" + symbol.value());
            }
            bytes.append(symbol.value());
        }
        return new Bytes(bytes.toString());
    }

    /** StreamDevice looks only at the first word. */
    private static boolean ignoresExtraInput(@Nullable Statement assignment, References references) {
        if (assignment == null) {
            return false;
        }
        List<Token> value = references.resolve(assignment.operands());
        return switch (value.isEmpty() ? "" : value.get(0).text()) {
            case "ignore" -> true;
            case "error" -> false;
            default -> throw assignment.command().fault("ExtraInput must be Error or Ignore, without quotes");
        };
    }

    private static Handler handler(Token name) {
        return Stream.of(Handler.values())
                .filter(handler -> handler.toString().equals(name.text()))
                .findFirst()
                .orElseThrow(() -> name.fault("there is no handler " + name + ", only " + List.of(Handler.values())));
    }

    private List<Command> commands(List<Statement> statements) {
        return statements.stream().map(this::command).toList();
    }

    private Command command(Statement statement) {
        Token name = statement.command();
        return switch (name.text()) {
            case "out" -> new Command.Out(new OutMessage(parts(statement, Direction.OUT), outSeparator, limits));
            case "exec" -> new Command.Exec(new OutMessage(parts(statement, Direction.OUT), outSeparator, limits));
            case "in" ->
                new Command.In(new InMessage(
                        parts(statement, Direction.IN), inSeparator, ignoresExtraInput, name.location(), limits));
            case "wait" -> new Command.Wait(Duration.ofMillis(number(name, spell(statement))));
            case "connect" -> new Command.Connect(Duration.ofMillis(number(name, spell(statement))));
            case "event" -> event(statement);
            case "disconnect" -> {
                if (!spell(statement).isEmpty()) {
                    throw name.fault("nothing may follow disconnect; is a ';' missing?");
                }
                yield new Command.Disconnect();
            }
            default ->
                throw name.fault(
                        statement.operands().isEmpty()
                                ? name + " is neither a command nor a protocol that is defined above"
                                : name + " is not a command; a protocol is included by its name alone");
        };
    }

    private Command event(Statement statement) {
        Matcher parts = EVENT.matcher(spell(statement));
        String code = parts.matches() ? parts.group(1) : null;
        return new Command.Event(
                code == null ? Command.Event.ANY : number(statement.command(), code),
                Duration.ofMillis(parts.group(2).isEmpty() ? 0 : number(statement.command(), parts.group(2))));
    }

    private List<Part> parts(Statement statement, Direction direction) {
        List<Symbol> symbols = StringDecoder.decode(statement.operands(), references, direction == Direction.IN);
        return Part.parse(symbols, direction, now, limits);
    }

    private long number(String variable, long standard) {
        Statement assignment = definition.variable(variable);
        return assignment == null ? standard : number(assignment.command(), spell(assignment));
    }

    /** In a number, tokens that touch are joined, so that {@code ${1}000} turns seconds into milliseconds. */
    private String spell(Statement statement) {
        return Token.spell(references.resolve(statement.operands()));
    }

    private static long number(Token owner, String text) {
        try {
            long number = Long.decode(text);
            if (number >= 0 && number <= LARGEST_NUMBER) {
                return number;
            }
        } catch (NumberFormatException e) {
            // The message below says it better.
        }
        throw owner.fault(owner + " needs a whole number from 0 to " + LARGEST_NUMBER + ", not " + new Bytes(text));
    }
}
