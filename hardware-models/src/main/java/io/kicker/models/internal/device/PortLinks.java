package io.kicker.models.internal.device;

import io.kicker.channel.ChannelException;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.port.PortView;
import io.kicker.models.LinkModel;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.Profile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries out {@code portLink}, which puts a modelled link between a port and its instrument. */
final class PortLinks implements AutoCloseable {
    private final DriverContext context;
    private final Map<String, PacedLink> links = new HashMap<>();

    PortLinks(DriverContext context) {
        this.context = context;
        context.onClose(this);
    }

    synchronized void run(ShellCall call) {
        String name = call.required(0);
        Profile profile = call.text(1).isEmpty() ? null : profile(call.arguments());
        PortView port = context.ports().stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ChannelException("there is no port " + name));
        PacedLink link = profile == null ? null : new PacedLink(profile, context.clock());
        port.setWire(link);
        PacedLink before = link == null ? links.remove(name) : links.put(name, link);
        if (before != null) {
            before.close();
        }
    }

    /** The shell splits at commas unless they are quoted, and its directory may not be the process's. */
    private Profile profile(List<String> arguments) {
        var parts = new ArrayList<>(
                List.of(String.join(",", arguments.subList(1, arguments.size())).split(",", -1)));
        Path file = context.directory().resolve(parts.get(0));
        if (parts.get(0).contains(".") && Files.isRegularFile(file)) {
            parts.set(0, file.toString());
        }
        return new Catalog(context.plugins(LinkModel.class)).resolve(String.join(",", parts));
    }

    @Override
    public synchronized void close() {
        links.values().forEach(PacedLink::close);
    }
}
