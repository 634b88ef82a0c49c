package io.kicker.drivers.port.internal.record;

import static io.kicker.ioc.device.FieldDefinition.array;
import static io.kicker.ioc.device.FieldDefinition.menu;
import static io.kicker.ioc.device.FieldDefinition.number;
import static io.kicker.ioc.device.FieldDefinition.text;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DeviceRecordType;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.FieldDefinition;
import io.kicker.ioc.device.FieldDefinition.Access;
import io.kicker.pvdata.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The fields of asyn's own record, with which an operator talks to a port by hand and changes its settings. */
public final class AsynRecordType implements DeviceRecordType {
    static final int TEXT_BYTES = 40;

    private static final String[] FORMATS = {"ASCII", "Hybrid", "Binary"};
    private static final String[] CONNECTED = {"Disconnect", "Connect"};

    private final DriverContext context;

    private AsynRecordType(DriverContext context) {
        this.context = context;
    }

    public static DeviceRecordType of(DriverContext context) {
        return new AsynRecordType(context);
    }

    @Override
    public List<String> deviceNames() {
        return List.of("asynRecordDevice");
    }

    @Override
    public Device connect(DeviceLink link) {
        return new AsynRecord(context, link);
    }

    @Override
    public List<FieldDefinition> fields() {
        return Stream.of(address(), octets(), registers(), settings())
                .flatMap(List::stream)
                .toList();
    }

    private static List<FieldDefinition> address() {
        return List.of(
                integer("VAL"),
                text("PORT", TEXT_BYTES),
                integer("ADDR"),
                menu("PCNCT", CONNECTED),
                text("DRVINFO", TEXT_BYTES),
                integer("REASON"),
                menu("TMOD", "Write/Read", "Write", "Read", "Flush", "NoI/O"),
                number("TMOT", ScalarType.DOUBLE).initially("1"),
                menu("IFACE", "asynOctet", "asynInt32", "asynUInt32Digital", "asynFloat64"),
                integer("OCTETIV"),
                integer("OPTIONIV"),
                number("AQR", ScalarType.UBYTE),
                // The size and length of ERRS, which asyn keeps to itself.
                integer("ERRM").initially("100").with(Access.READ_ONLY),
                integer("ERRN").initially("100").with(Access.READ_ONLY),
                array("ERRS", ScalarType.BYTE, "ERRM", "ERRN").with(Access.READ_ONLY));
    }

    private static List<FieldDefinition> octets() {
        return List.of(
                text("AOUT", TEXT_BYTES).with(Access.PROCESSES),
                text("OEOS", TEXT_BYTES),
                integer("OMAX").initially("80").with(Access.READ_ONLY),
                integer("NOWT").initially("80"),
                array("BOUT", ScalarType.BYTE, "OMAX", "NOWT").with(Access.PROCESSES),
                integer("NAWT"),
                menu("OFMT", FORMATS),
                text("AINP", TEXT_BYTES).with(Access.READ_ONLY),
                text("TINP", TEXT_BYTES).with(Access.READ_ONLY),
                text("IEOS", TEXT_BYTES),
                integer("IMAX").initially("80").with(Access.READ_ONLY),
                integer("NRRD"),
                integer("NORD").with(Access.READ_ONLY),
                array("BINP", ScalarType.BYTE, "IMAX", "NORD"),
                menu("IFMT", FORMATS),
                menu("EOMR", "None", "Count", "Eos", "Count Eos", "End", "Count End", "Eos End", "Count Eos End")
                        .with(Access.READ_ONLY));
    }

    /** A port of bytes has none of these interfaces, but the screens show their fields. */
    private static List<FieldDefinition> registers() {
        return List.of(
                integer("I32IV"),
                integer("I32INP").with(Access.READ_ONLY),
                integer("I32OUT").with(Access.PROCESSES),
                integer("UI32IV"),
                number("UI32INP", ScalarType.UINT).with(Access.READ_ONLY),
                number("UI32OUT", ScalarType.UINT).with(Access.PROCESSES),
                number("UI32MASK", ScalarType.UINT).initially("0xffffffff"),
                integer("F64IV"),
                number("F64INP", ScalarType.DOUBLE).with(Access.READ_ONLY),
                number("F64OUT", ScalarType.DOUBLE).with(Access.PROCESSES),
                integer("GPIBIV"),
                menu(
                                "UCMD",
                                "None",
                                "Device Clear (DCL)",
                                "Local Lockout (LL0)",
                                "Serial Poll Disable (SPD)",
                                "Serial Poll Enable (SPE)",
                                "Unlisten (UNL)",
                                "Untalk (UNT)")
                        .with(Access.PROCESSES),
                menu(
                                "ACMD",
                                "None",
                                "Group Execute Trig. (GET)",
                                "Go To Local (GTL)",
                                "Selected Dev. Clear (SDC)",
                                "Take Control (TCT)",
                                "Serial Poll")
                        .with(Access.PROCESSES),
                number("SPR", ScalarType.UBYTE).with(Access.READ_ONLY));
    }

    private static List<FieldDefinition> settings() {
        var fields = new ArrayList<>(List.of(
                menu("AUCT", "noAutoConnect", "autoConnect"),
                menu("CNCT", CONNECTED),
                menu("ENBL", "Disable", "Enable"),
                integer("LBAUD"),
                text("HOSTINFO", TEXT_BYTES),
                integer("TSIZ"),
                text("TFIL", TEXT_BYTES).initially("Unknown")));
        for (PortFields.OptionMenu option : PortFields.OPTIONS) {
            fields.add(menu(option.field(), ("Unknown " + option.labels()).split(" ", -1)));
        }
        for (PortFields.Mask mask : PortFields.MASKS) {
            fields.add(integer(mask.field()));
            mask.bits().forEach(bit -> fields.add(menu(bit, "Off", "On")));
        }
        return fields;
    }

    private static FieldDefinition integer(String name) {
        return number(name, ScalarType.INT);
    }
}
