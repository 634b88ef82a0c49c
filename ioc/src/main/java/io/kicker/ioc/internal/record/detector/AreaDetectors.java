package io.kicker.ioc.internal.record.detector;

import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.ioc.internal.record.engine.IntField;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The cameras and plug-ins of a simulation. A port is known for one by the parameters that its records use, so any
 * maker's camera is found. A script's commands add what records cannot tell.
 */
public final class AreaDetectors implements DevicePlugin {
    private static final int LONGEST_SIDE = 4096;
    private static final int UINT8 = 1;
    private static final int USUAL_QUEUE_SIZE = 20;

    /** Each has a command {@code ND...Configure}. */
    private static final String PLUGINS = """
            Attr BadPixel CircularBuff Codec ColorConvert FFT FileHDF5 FileJPEG FileMagick FileNetCDF FileNexus FileNull
            FileTIFF Gather Overlay Process Pva Pvxs ROI ROIStat Scatter Stats StdArrays TimeSeries Transform""";

    private final Database database;
    private final BiFunction<String, Structure, Consumer<Structure>> serve;
    private final Callbacks callbacks;
    private final Map<String, Camera.Sensor> sensors = new HashMap<>();
    private final Map<String, ArrayPlugin.Setup> setups = new HashMap<>();
    private final Map<String, ArrayPort> ports = new HashMap<>();
    private final List<String> fileWriters = new ArrayList<>();
    private boolean surveyed;

    /** @param serve starts to serve a structure under a name, and gives what takes its later values */
    public AreaDetectors(Database database, BiFunction<String, Structure, Consumer<Structure>> serve) {
        this.database = database;
        this.serve = serve;
        callbacks = new Callbacks(database.engine());
    }

    @Override
    public void load(DriverContext context) {
        context.addSetupCommand(
                "simDetectorConfig PORT WIDTH HEIGHT DATA_TYPE", "Gives a simulated camera its size.", this::addSensor);
        for (String kind : PLUGINS.split("\\s+", -1)) {
            context.addSetupCommand(
                    "ND" + kind + "Configure PORT QUEUE_SIZE",
                    "Gives a simulated plug-in its type.",
                    call -> addPlugin(kind, call));
        }
        database.addAsynPorts(address -> {
            survey();
            ArrayPort port = ports.get(address.port());
            return port == null ? null : link -> port.connect(link, address);
        });
    }

    private void addSensor(ShellCall call) {
        sensors.put(call.required(0), new Camera.Sensor(side(call, 1), side(call, 2), call.integer(3)));
    }

    private static int side(ShellCall call, int index) {
        int pixels = Math.max(1, Math.min(call.integer(index), LONGEST_SIDE));
        if (pixels != call.integer(index)) {
            call.print("A simulated camera's sides have from 1 to " + LONGEST_SIDE + " pixels; using " + pixels);
        }
        return pixels;
    }

    private void addPlugin(String kind, ShellCall call) {
        String type = kind.startsWith("File") ? "ND" + kind : "NDPlugin" + (kind.equals("Attr") ? "Attribute" : kind);
        String pvName = kind.startsWith("Pv") ? call.text(5) : "";
        Consumer<Structure> image = pvName.isEmpty()
                ? unused -> {}
                : serve.apply(pvName, NormativeTypes.ndArray().defaultValue());
        setups.put(call.required(0), new ArrayPlugin.Setup(type, call.integer(1), pvName, image));
    }

    /** Finds the ports, once all records are loaded. */
    private void survey() {
        if (surveyed) {
            return;
        }
        surveyed = true;
        Map<String, Set<String>> used = new LinkedHashMap<>();
        double room = Double.POSITIVE_INFINITY;
        for (RecordView record : database.engine().directory().records()) {
            AsynAddress address = AsynAddress.of(record);
            if (address != null) {
                used.computeIfAbsent(address.port(), port -> new HashSet<>()).add(address.parameter());
                if (address.parameter().equals("STD_ARRAY_DATA")
                        && record.type().field("NELM") instanceof IntField nelm) {
                    room = Math.min(room, ((Number) record.address(nelm).value()).doubleValue());
                }
            }
        }
        Camera.Sensor usual = sensorWithin(room);
        List<ArrayPlugin> plugins = new ArrayList<>();
        used.forEach((port, parameters) -> {
            if (parameters.contains("NDARRAY_PORT")) {
                var unnamed = new ArrayPlugin.Setup("NDPluginDriver", USUAL_QUEUE_SIZE, "", unused -> {});
                var plugin = new ArrayPlugin(port, setups.getOrDefault(port, unnamed), callbacks, plugins);
                plugins.add(plugin);
                ports.put(port, plugin);
            } else if (parameters.containsAll(List.of("ACQUIRE", "ACQ_TIME", "NIMAGES"))) {
                ports.put(port, new Camera(port, sensors.getOrDefault(port, usual), callbacks, plugins));
            }
            if (ports.containsKey(port) && parameters.contains("FILE_TEMPLATE")) {
                fileWriters.add(port);
            }
        });
    }

    /** For a camera whose size no command has given: one whose frames fit the waveforms. */
    private static Camera.Sensor sensorWithin(double pixels) {
        int unit = (int) Math.max(1, Math.min(160, Math.sqrt(pixels / 12)));
        return new Camera.Sensor(4 * unit, 3 * unit, UINT8);
    }

    /** The names of the cameras' ports. */
    public Stream<String> cameras() {
        return ports.keySet().stream().filter(port -> ports.get(port) instanceof Camera);
    }

    public Stream<String> plugins() {
        return ports.keySet().stream().filter(port -> ports.get(port) instanceof ArrayPlugin);
    }

    /** The ports that would write files if they were real. */
    public Stream<String> fileWriters() {
        return fileWriters.stream();
    }
}
