package io.kicker.ioc.internal.control.shell;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Description.Kind;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.Source;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.loading.dbfile.CEscapes;
import io.kicker.ioc.internal.record.engine.EpicsStrings;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.pvdata.TimeStamps;
import io.kicker.text.JsonReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that read and write any PV of the IOC, as a client would. */
public record PvCommands(Source channels, BooleanSupplier running) {
    private static final int TIMEOUT_SECONDS = 10;

    /** The types that Base's tests go through, in its order. */
    private static final List<ScalarType> TESTED = Stream.of(
                    "STRING BYTE UBYTE SHORT USHORT INT UINT LONG ULONG FLOAT DOUBLE".split(" "))
            .map(ScalarType::valueOf)
            .toList();

    public void addTo(Shell shell) {
        shell.add("dbgf PV", "Shows a value.", this::get);
        shell.add(
                "dbpf PV VALUE",
                "Writes a value, and shows what is then there. An array is given as JSON.",
                call -> put(call, shell.environment().settings()));
        shell.add("dbtgf PV", "Shows a value's alarm, time and metadata, and the value as each type.", this::testGet);
        shell.add("dbtpf PV VALUE", "Writes a value as each type that can hold it.", this::testPut);
        shell.add(
                "dbtpn PV [VALUE]",
                "Writes a value or processes the record, waits for completion, and shows what is then there.",
                call -> testNotify(call, shell.environment().settings()));
    }

    private void get(CommandCall call) throws InterruptedException {
        try (Channel channel = open(call)) {
            call.print(describe(channel));
        }
    }

    private void put(CommandCall call, Settings settings) throws InterruptedException {
        String text = call.required(1);
        try (Channel channel = open(call)) {
            write(call, channel, text, settings, Request.DEFAULT);
            call.print(describe(channel));
        }
    }

    private static void write(CommandCall call, Channel channel, String text, Settings settings, Request request)
            throws InterruptedException {
        try {
            await(channel.put(parse(channel.describe(), text, settings), request));
        } catch (ChannelException | IllegalArgumentException e) {
            throw new ChannelException(call.text(0) + ": " + e.getMessage());
        }
    }

    private void testGet(CommandCall call) throws InterruptedException {
        try (Channel channel = open(call)) {
            String value = describe(channel);
            var sample = new Sample();
            channel.read(sample);
            if (!(channel.describe().type() instanceof ScalarType)) {
                call.print(value);
                return;
            }
            Metadata metadata = channel.metadata();
            Instant time = Instant.ofEpochSecond(0, sample.epochNanos());
            call.print("status = " + sample.alarm().condition().code() + ", severity = "
                    + sample.alarm().severity().code());
            call.print("units = " + quote(metadata.units()));
            call.print("precision = " + Math.max(0, metadata.precision()));
            call.print("time = " + (time.isAfter(TimeStamps.EPICS_EPOCH) ? time : "<undefined>"));
            call.print("enum strings = "
                    + metadata.choices().stream().map(PvCommands::quote).toList());
            call.print("grDouble: " + range(metadata.display(), " .. "));
            call.print("ctrlDouble: " + range(metadata.control(), " .. "));
            call.print("alDouble: " + range(metadata.alarm(), " < " + range(metadata.warning(), " .. ") + " < "));
            if (channel.describe().kind() == Kind.ENUM) {
                call.print(value);
            }
            TESTED.stream()
                    .skip(channel.describe().kind() == Kind.ENUM ? 1 : 0)
                    .forEach(type -> call.print(converted(sample, type, Math.max(0, metadata.precision()))));
        }
    }

    private static String range(Metadata.Range range, String between) {
        return ReportNumbers.shortest(range.low()) + between + ReportNumbers.shortest(range.high());
    }

    private static String converted(Sample value, ScalarType type, int precision) {
        try {
            Array items = Conversions.toArray(value, type, Integer.MAX_VALUE, precision);
            return row(type, value.isArray() ? "[" + items.length() + "]" : "", formatAll(type, items));
        } catch (ChannelException unconvertible) {
            return row(type, "", "failed.");
        }
    }

    private void testPut(CommandCall call) throws InterruptedException {
        String text = call.required(1);
        try (Channel channel = open(call)) {
            for (ScalarType type : TESTED) {
                Sample value = exactly(text, type);
                if (value == null) {
                    call.print("Cvt to DBR_" + nameOf(type) + " failed.");
                    continue;
                }
                try {
                    await(channel.put(value, Request.DEFAULT));
                    call.out().printf("Put as DBR_%-6s Ok, result as %s%n", nameOf(type), describe(channel));
                } catch (ChannelException | IllegalArgumentException e) {
                    call.out().printf("Put as DBR_%-6s Failed: %s%n", nameOf(type), e.getMessage());
                }
            }
        }
    }

    private void testNotify(CommandCall call, Settings settings) throws InterruptedException {
        String record = call.required(0).split("\\.", 2)[0];
        boolean writes = call.arguments().size() > 1;
        try (Channel shown = open(call);
                Channel written = open(call, writes ? call.text(0) : record + ".PROC")) {
            write(call, written, writes ? call.text(1) : "1", settings, Request.BLOCKING);
            call.print(describe(shown));
            call.print("dbtpnCallback: success record=" + record);
        }
    }

    /** Null unless the type holds the value, so that equipment is never sent another. */
    private static @Nullable Sample exactly(String text, ScalarType type) {
        try {
            Sample value = Conversions.toScalar(new Sample().setString(text), type, 0);
            double wanted = type == ScalarType.STRING ? 0 : Conversions.parseDouble(text);
            boolean holds = type.isInteger()
                    ? Conversions.toDouble(value) == wanted
                    : type != ScalarType.FLOAT || Math.abs(wanted) <= Float.MAX_VALUE;
            return holds ? value : null;
        } catch (ChannelException unconvertible) {
            return null;
        }
    }

    private Channel open(CommandCall call) {
        return open(call, call.required(0));
    }

    private Channel open(CommandCall call, String name) {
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
        String values = holdsText(description) ? quote(EpicsStrings.fromBytes(array)) : formatAll(type, array);
        return row(type, "[" + array.length() + "]", array.length() == 0 ? "(empty)" : values);
    }

    private static String row(ScalarType type, String length, String value) {
        return "%-19s %s".formatted("DBF_" + nameOf(type) + length + ":", value);
    }

    private static String nameOf(ScalarType type) {
        return switch (type) {
            case BYTE -> "CHAR";
            case UBYTE, BOOLEAN -> "UCHAR";
            case INT -> "LONG";
            case UINT -> "ULONG";
            case LONG -> "INT64";
            case ULONG -> "UINT64";
            default -> type.name();
        };
    }

    private static String formatAll(ScalarType type, Array array) {
        return array.toList().stream().map(item -> format(type, item)).collect(Collectors.joining("   "));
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
