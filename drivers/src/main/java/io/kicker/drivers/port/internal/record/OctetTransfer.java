package io.kicker.drivers.port.internal.record;

import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.Escapes;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortException;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.drivers.port.internal.Terminator;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Severity;
import io.kicker.text.ByteStrings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One processing of an asyn record: the write, read or flush that its fields asked for when it began. */
final class OctetTransfer extends PortUser {
    static final long QUEUE_TIMEOUT = TimeUnit.SECONDS.toNanos(10);

    final CompletableFuture<Transferred> result = new CompletableFuture<>();

    private final OwnFields fields;
    private final Sample outcome;
    private final long timeout;
    private final byte @Nullable [] output;
    private final boolean writesEos;
    private final boolean reads;
    private final String inputFormat;
    private final int room;
    private final int wanted;
    private boolean hasTurn;
    private boolean isReading;

    /** It is made under the record's lock, and sets the record's alarm in {@code outcome}. */
    OctetTransfer(Port port, OwnFields fields, Sample outcome) {
        super(port, fields.link().recordName());
        this.fields = fields;
        this.outcome = outcome;
        double seconds = fields.get("TMOT").getDouble();
        timeout = seconds < 0 ? FOREVER : (long) (seconds * 1e9);
        output = fields.text("TMOD").startsWith("Write") ? output(fields) : null;
        writesEos = !fields.is("OFMT", "Binary");
        reads = fields.text("TMOD").endsWith("Read");
        inputFormat = fields.text("IFMT");
        room = inputFormat.equals("ASCII") ? AsynRecordType.TEXT_BYTES : fields.number("IMAX");
        int asked = Math.min(room, fields.number("NRRD"));
        fields.set("NRRD", asked);
        wanted = asked > 0 ? asked : room;
    }

    private static byte[] output(OwnFields fields) {
        if (fields.is("OFMT", "Binary")) {
            int length = Math.max(0, Math.min(fields.number("NOWT"), fields.number("OMAX")));
            fields.set("NOWT", length);
            return Arrays.copyOf(fields.bytes("BOUT"), length);
        }
        return fields.is("OFMT", "ASCII") ? Escapes.parse(fields.text("AOUT")) : Escapes.parse(fields.bytes("BOUT"));
    }

    /** Withdraws the request, unless its turn has come. */
    void cancel() {
        port().execute(() -> {
            if (!hasTurn && !result.isDone()) {
                fail(new DeviceException(Condition.STATE, "the request was cancelled"));
            }
        });
    }

    @Override
    protected void granted() {
        hasTurn = true;
        if (output != null) {
            write(writesEos ? port().outputEos().appendTo(output) : output, timeout);
        } else if (reads) {
            done();
        } else {
            flush();
        }
    }

    @Override
    protected void done() {
        if (output != null) {
            fields.set("NAWT", output.length);
        }
        if (reads) {
            isReading = true;
            Terminator eos = inputFormat.equals("Binary") ? Terminator.NONE : port().inputEos();
            read(port().octetFraming(eos, wanted), timeout, timeout);
        } else {
            release();
            result.complete(Transferred.NOTHING);
        }
    }

    @Override
    protected void received(ByteBuf message, End end) {
        int length = message.readableBytes();
        if (end == End.PAUSE) {
            alarm(Severity.MAJOR, port().name() + ": the reply stopped after " + length + " bytes");
        } else if (length >= room && !inputFormat.equals("Binary")) {
            alarm(Severity.MINOR, "the reply overflows " + room + " bytes");
        }
        take(
                message,
                switch (end) {
                    case TERMINATOR -> "Eos";
                    case LENGTH -> length == wanted ? "Count" : "None";
                    case CLOSED -> "End";
                    case PAUSE -> "None";
                });
    }

    @Override
    protected void failed(PortException cause) {
        if (isReading && cause.reason() == PortException.Reason.NO_REPLY) {
            alarm(Severity.MAJOR, String.valueOf(cause.getMessage()));
            take(Unpooled.EMPTY_BUFFER, "None");
        } else {
            fail(cause);
        }
    }

    private void alarm(Severity severity, String message) {
        fields.setError(message);
        outcome.setAlarm(new Alarm(severity, Condition.READ, message));
    }

    private void take(ByteBuf message, String ending) {
        byte[] bytes = ByteBufUtil.getBytes(message);
        release();
        String target = inputFormat.equals("ASCII") ? "AINP" : "BINP";
        Sample value =
                target.equals("AINP") ? new Sample().setString(OwnFields.textOf(bytes)) : OwnFields.sampleOf(bytes);
        fields.set("NORD", bytes.length);
        fields.set("EOMR", ending);
        fields.get(target).set(value);
        fields.get("TINP").set(translated(bytes));
        result.complete(Transferred.NOTHING);
        // Each reply is posted, even if it is the same, and with the alarm and time that it has led to.
        fields.get(target).post();
        fields.get("TINP").post();
    }

    static Sample translated(byte[] input) {
        return new Sample()
                .setString(ByteStrings.escape(Arrays.copyOf(input, Math.min(input.length, AsynRecordType.TEXT_BYTES))));
    }

    private void fail(DeviceException cause) {
        release();
        fields.setError(String.valueOf(cause.getMessage()));
        result.completeExceptionally(cause);
    }
}
