package io.kicker.drivers.port.internal.line;

import com.fazecast.jSerialComm.SerialPort;
import io.kicker.drivers.port.internal.FarEnd;
import io.kicker.drivers.port.internal.Options;
import io.netty.channel.EventLoop;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An instrument on a serial line of this host. */
public final class SerialFarEnd implements FarEnd {
    private static final List<String> PARITIES = List.of("none", "odd", "even");

    private final String device;
    private final Map<String, String> options = new ConcurrentHashMap<>(Map.of(
            "baud", "9600", "bits", "8", "parity", "none", "stop", "1", "clocal", "Y", "crtscts", "N", "ixon", "N",
            "ixoff", "N", "ixany", "N"));
    private volatile @Nullable SerialConnection present;

    /** @param device such as {@code /dev/ttyS0} or {@code COM1} */
    public SerialFarEnd(String device) {
        if (device.isBlank()) {
            throw new IllegalArgumentException("a serial port needs the name of a device, such as /dev/ttyS0");
        }
        this.device = device;
    }

    @Override
    public String address() {
        return device;
    }

    @Override
    public Connection open(EventLoop loop, Receiver receiver) {
        var connection = new SerialConnection(device, this::configure, loop, receiver);
        SerialConnection before = present;
        present = connection;
        connection.open(before);
        return connection;
    }

    @Override
    public Map<String, String> options() {
        return Map.copyOf(options);
    }

    @Override
    public boolean setOption(String key, String value) {
        String checked = switch (key) {
            case "baud" -> Integer.toString((int) Options.number(key, value, 50, 20_000_000));
            case "bits" -> Options.oneOf(key, value, "5", "6", "7", "8");
            case "parity" -> Options.oneOf(key, value, "none", "even", "odd");
            case "stop" -> Options.oneOf(key, value, "1", "2");
            default -> Options.oneOf(key, value, "Y", "N");
        };
        if ((key.equals("clocal") || key.equals("ixany")) && !checked.equals(options.get(key))) {
            throw new UnsupportedOperationException(key + " stays " + options.get(key) + " in Kicker");
        }
        options.put(key, checked);
        SerialConnection open = present;
        if (open != null) {
            open.reconfigure();
        }
        return false;
    }

    /** Says whether the line has taken the settings. */
    private boolean configure(SerialPort line) {
        int flow = (isOn("crtscts") ? SerialPort.FLOW_CONTROL_RTS_ENABLED | SerialPort.FLOW_CONTROL_CTS_ENABLED : 0)
                | (isOn("ixon") ? SerialPort.FLOW_CONTROL_XONXOFF_OUT_ENABLED : 0)
                | (isOn("ixoff") ? SerialPort.FLOW_CONTROL_XONXOFF_IN_ENABLED : 0);
        int stop = number("stop") == 2 ? SerialPort.TWO_STOP_BITS : SerialPort.ONE_STOP_BIT;
        return line.setComPortParameters(number("baud"), number("bits"), stop, PARITIES.indexOf(options.get("parity")))
                && line.setFlowControl(flow);
    }

    private boolean isOn(String key) {
        return "Y".equals(options.get(key));
    }

    private int number(String key) {
        return Integer.parseInt(Objects.requireNonNull(options.get(key)));
    }
}
