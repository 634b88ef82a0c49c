package io.kicker.drivers.port.internal.line;

import com.fazecast.jSerialComm.SerialPort;
import io.kicker.drivers.port.internal.FarEnd;
import io.netty.channel.EventLoop;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An instrument on a serial line of this host. */
public final class SerialFarEnd implements FarEnd {
    private final String device;
    private final SerialOptions options = new SerialOptions();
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
        return options.all();
    }

    @Override
    public boolean setOption(String key, String value) {
        options.set(key, value);
        SerialConnection open = present;
        if (open != null) {
            open.reconfigure();
        }
        return false;
    }

    /** Says whether the line has taken the settings. */
    private boolean configure(SerialPort line) {
        int flow = (options.isOn("crtscts")
                        ? SerialPort.FLOW_CONTROL_RTS_ENABLED | SerialPort.FLOW_CONTROL_CTS_ENABLED
                        : 0)
                | (options.isOn("ixon") ? SerialPort.FLOW_CONTROL_XONXOFF_OUT_ENABLED : 0)
                | (options.isOn("ixoff") ? SerialPort.FLOW_CONTROL_XONXOFF_IN_ENABLED : 0);
        int stop = options.number("stop") == 2 ? SerialPort.TWO_STOP_BITS : SerialPort.ONE_STOP_BIT;
        return line.setComPortParameters(options.number("baud"), options.number("bits"), stop, options.parity())
                && line.setFlowControl(flow);
    }
}
