package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.Escapes;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code asynOctetRead}, {@code asynOctetWrite} and their like, for strings and for waveforms of characters. */
final class OctetDevice extends AsynDevice {
    private final boolean isBinary;
    private final boolean isWaveform;

    /** What is sent before each read, if anything. */
    private final @Nullable Supplier<byte[]> command;

    /** @param text what follows the link's brackets */
    OctetDevice(DeviceLink link, Parameter parameter, String dtyp, String text) throws DeviceException {
        super(link, parameter, dtyp.equals("asynOctetWrite") || dtyp.equals("asynOctetWriteBinary"));
        isBinary = dtyp.endsWith("Binary");
        isWaveform = link.recordType().equals("waveform");
        if (isWaveform && link.valueType().width() != 1) {
            throw AsynLink.fault("FTVL must be CHAR or UCHAR");
        }
        command = switch (dtyp) {
            case "asynOctetCmdResponse" -> {
                byte[] fixed = Escapes.parse(text);
                yield () -> fixed;
            }
            case "asynOctetWriteRead" -> valueOf(text.strip());
            default -> null;
        };
    }

    private Supplier<byte[]> valueOf(String pvName) throws DeviceException {
        DeviceField source = link.otherField(pvName).orElseThrow(() -> AsynLink.fault("there is no PV " + pvName));
        return () -> {
            var value = new Sample();
            source.read(value);
            if (value.isArray() && value.type().width() == 1) {
                return untilZero(bytesOf(value));
            }
            return isWaveform ? source.getString().getBytes(StandardCharsets.UTF_8) : Escapes.parse(source.getString());
        };
    }

    @Override
    public CompletionStage<?> startRead(Sample into) throws DeviceException {
        if (command == null) {
            return super.startRead(into);
        }
        return take(parameter.writeRead(into.setArray(Array.wrap(ScalarType.BYTE, command.get()))), into);
    }

    @Override
    boolean wantsFirstValue() {
        return isSet("asyn:INITIAL_READBACK");
    }

    @Override
    void toRecord(Sample value) {
        byte[] bytes = bytesOf(value);
        if (isWaveform) {
            value.setArray(Array.wrap(link.valueType(), bytes));
        } else {
            value.setString(new String(untilZero(bytes), StandardCharsets.UTF_8));
        }
    }

    @Override
    void toPort(Sample value) {
        if (link.recordType().equals("scalcout")) {
            value.setString(field("OSV").getString());
        }
        byte[] bytes = bytesOf(value);
        value.setArray(Array.wrap(ScalarType.BYTE, isBinary ? bytes : untilZero(bytes)));
    }

    static byte[] bytesOf(Sample value) {
        if (value.type() == ScalarType.STRING) {
            return value.getString().getBytes(StandardCharsets.UTF_8);
        } else if (!value.isArray()) {
            return new byte[] {(byte) value.getLong()};
        }
        var bytes = new byte[value.getArray().length()];
        value.getArray().writeTo(ByteBuffer.wrap(bytes));
        return bytes;
    }

    private static byte[] untilZero(byte[] bytes) {
        int length = 0;
        while (length < bytes.length && bytes[length] != 0) {
            length++;
        }
        return Arrays.copyOf(bytes, length);
    }
}
