package io.kicker.models.internal.device;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.models.LinkModel;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.Pairs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/**
 * Offers {@code DTYP "Link Model"}, whose address is {@code MODEL[,key=value...] key=value...}, and
 * {@code DTYP "Link Meter"}, whose address is {@code MODEL[,key=value...] METER}. In one IOC, records that spell their
 * model alike share a link. It also offers the command {@code portLink}.
 */
public final class ModelDevices implements DevicePlugin {
    /** While plug-ins are made, this is the loader that also sees the jars of --plugins. */
    private final ClassLoader plugins = Thread.currentThread().getContextClassLoader();

    private final Map<String, SimulatedController> controllers = new HashMap<>();

    @Override
    public void load(DriverContext context) {
        context.addSetupCommand(
                "portLink PORT [MODEL KEY=VALUE...]",
                "Puts a link model between a port and its instrument, or with no model takes it away.",
                call -> context.shared(PortLinks.class, PortLinks::new).run(call));
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        return Map.of("Link Model", this::transfers, "Link Meter", this::meter);
    }

    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private Device transfers(DeviceLink link) {
        List<String> words = words(link);
        var address = RegisterDevice.Address.of(link.recordName(), Pairs.parse(words.subList(1, words.size())));
        return new RegisterDevice(controller(words.get(0), link), address);
    }

    private Device meter(DeviceLink link) {
        List<String> words = words(link);
        if (words.size() != 2 || link.isOutput()) {
            throw new IllegalArgumentException("a Link Meter is an input, with an address like @fnp throughput");
        }
        return new MeterDevice(controller(words.get(0), link), words.get(1), link::interrupt);
    }

    private static List<String> words(DeviceLink link) {
        return List.of(link.address().strip().split("\\s+", -1));
    }

    private synchronized SimulatedController controller(String model, DeviceLink link) {
        return controllers.computeIfAbsent(
                model,
                unused -> new SimulatedController(
                        new Catalog(ServiceLoader.load(LinkModel.class, plugins)).resolve(model), link.clock()));
    }
}
