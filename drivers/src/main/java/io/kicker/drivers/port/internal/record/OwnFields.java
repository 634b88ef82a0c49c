package io.kicker.drivers.port.internal.record;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The fields of one asyn record, by name. Setting one posts it if that is a change. */
record OwnFields(DeviceLink link) {
    DeviceField get(String name) {
        return link.field(name).orElseThrow();
    }

    int number(String name) {
        return (int) get(name).getLong();
    }

    String text(String name) {
        return get(name).getString();
    }

    /** Whether a menu is at this label. */
    boolean is(String name, String label) {
        return text(name).equals(label);
    }

    byte[] bytes(String name) {
        var value = new Sample();
        get(name).read(value);
        Array array = value.getArray();
        var bytes = new byte[array.length()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) array.getLong(i);
        }
        return bytes;
    }

    void set(String name, int value) {
        get(name).setAndPost(new Sample().setInteger(ScalarType.INT, value));
    }

    void set(String name, boolean value) {
        set(name, value ? 1 : 0);
    }

    void set(String name, String value) {
        get(name).setAndPost(new Sample().setString(value));
    }

    void setError(String message) {
        DeviceField errors = get("ERRS");
        byte[] bytes = Arrays.copyOf(message.getBytes(StandardCharsets.UTF_8), errors.capacity());
        bytes[bytes.length - 1] = 0;
        errors.setAndPost(sampleOf(bytes));
    }

    static Sample sampleOf(byte[] bytes) {
        return new Sample().setArray(Array.wrap(ScalarType.BYTE, bytes));
    }

    /** The bytes before the first zero. */
    static String textOf(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8).split("\0", 2)[0];
    }
}
