package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.text.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The commands that read and write any PV of the IOC, as a client would. */
public record PvCommands(Source channels, BooleanSupplier running) {
    private static final int TIMEOUT_SECONDS = 10;

    public void addTo(Shell shell) {
        shell.add("dbgf PV", "Shows a value.", this::get);
        shell.add(
                "dbpf PV VALUE",
                "Writes a value, and shows what is then there. An array is given as JSON.",
                call -> put(call, shell.environment().settings()));
    }

    private void get(CommandCall call) throws InterruptedException {
        try (Channel channel = open(call)) {
            call.print(describe(channel));
        }
    }

    private void put(CommandCall call, Settings settings) throws InterruptedException {
        String text = call.required(1);
        try (Channel channel = open(call)) {
            try {
                await(channel.put(parse(channel.describe(), text, settings), Request.DEFAULT));
            } catch (ChannelException | IllegalArgumentException e) {
                throw new ChannelException(call.text(0) + ": " + e.getMessage());
            }
            call.print(describe(channel));
        }
    }

    private Channel open(CommandCall call) {
        String name = call.required(0);
        call.requireRunning(running);
        var operator = Caller.ofIoc(Protocol.LOCAL);
        Channel channel = channels.open(name, operator, Channel.Listener.NONE);
        if (channel == null) {
            throw new ChannelException("PV '" + name + "' not found");
        }
        return channel;
    }

    private static Sample parse(Description description, String text, Settings settings) {
        var sample = new Sample();
        if (description.type() instanceof StructureType type) {
            Structure value = text.strip().startsWith("{")
                    ? (Structure) PvJson.convert(JsonReader.read(text, settings), type)
                    : type.defaultValue()
                            .with("value", text.strip().startsWith("[") ? JsonReader.read(text, settings) : text);
            return sample.setStructure(value, named(type, text, settings));
        }
        if (description.kind() != Kind.ARRAY) {
            return sample.setString(text);
        }
        if (holdsText(description)) {
            return sample.setArray(EpicsStrings.toBytes(text));
        }
        boolean json = description.type() != ScalarType.STRING || text.strip().startsWith("[");
        var type = description.type().array();
        return sample.setArray(
                text.isEmpty()
                        ? type.defaultValue()
                        : json ? (Array) PvJson.convert(JsonReader.read(text, settings), type) : type.convert(text));
    }

    private static ChangeSet named(StructureType type, String text, Settings settings) {
        if (!text.strip().startsWith("{")) {
            return ChangeSet.of(type, "value");
        }
        var paths = new ArrayList<String>();
        addPaths(type, "", JsonReader.read(text, settings), paths);
        return ChangeSet.of(type, paths.toArray(String[]::new));
    }

    private static void addPaths(StructureType type, String path, @Nullable Object json, List<String> paths) {
        if (json instanceof Map<?, ?> members && (path.isEmpty() || type.find(path) instanceof StructureType)) {
            members.forEach((name, value) -> addPaths(type, (path.isEmpty() ? "" : path + ".") + name, value, paths));
        } else {
            paths.add(path);
        }
    }

    private static boolean holdsText(Description description) {
        return description.type() == ScalarType.BYTE;
    }

    private static String describe(Channel channel) throws InterruptedException {
        var sample = new Sample();
        await(channel.refresh(Request.DEFAULT));
        channel.read(sample);
        Description description = channel.describe();
        if (!(description.type() instanceof ScalarType type)) {
            return CEscapes.escape(sample.getStructure().toString()).replace("\\n", "\n");
        }
        if (description.kind() == Kind.ENUM) {
            return row(ScalarType.STRING, "", quote(channel.label((int) sample.getLong())));
        }
        if (!sample.isArray()) {
            return row(type, "", format(type, sample.value()));
        }
        Array array = sample.getArray();
        String values = holdsText(description)
                ? quote(EpicsStrings.fromBytes(array))
                : array.toList().stream().map(item -> format(type, item)).collect(Collectors.joining("   "));
        return row(type, "[" + array.length() + "]", array.length() == 0 ? "(empty)" : values);
    }

    private static String row(ScalarType type, String length, String value) {
        String name = switch (type) {
            case BYTE -> "CHAR";
            case UBYTE, BOOLEAN -> "UCHAR";
            case INT -> "LONG";
            case UINT -> "ULONG";
            case LONG -> "INT64";
            case ULONG -> "UINT64";
            default -> type.name();
        };
        return "%-19s %s".formatted("DBF_" + name + length + ":", value);
    }

    private static String format(ScalarType type, Object value) {
        if (type.isInteger()) {
            long bits = ((Number) value).longValue() & (-1L >>> (Long.SIZE - Byte.SIZE * type.width()));
            return value + " = 0x" + Long.toHexString(bits);
        }
        return type == ScalarType.STRING ? quote(value.toString()) : ReportNumbers.shortest(value);
    }

    private static String quote(String text) {
        return '"' + CEscapes.escape(text) + '"';
    }

    private static void await(CompletionStage<Void> work) throws InterruptedException {
        try {
            work.toCompletableFuture().get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new ChannelException(String.valueOf(cause.getMessage()));
        } catch (TimeoutException e) {
            throw new ChannelException("no answer within " + TIMEOUT_SECONDS + " s");
        }
    }
}
