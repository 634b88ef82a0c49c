package io.kicker.cli.internal.model;

import io.kicker.cli.internal.option.NetworkOption;
import io.kicker.cli.internal.option.NetworkOption.Reach;
import io.kicker.ioc.time.SystemClock;
import io.kicker.models.shared.Catalog;
import io.kicker.models.shared.PacedLink;
import io.kicker.models.shared.Profile;
import io.kicker.network.Network;
import io.kicker.proxy.shared.Proxy;
import io.kicker.proxy.shared.Proxy.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Puts a modelled link in front of any IOC. */
@Command(
        name = "proxy",
        description = {
            "Serve another IOC's PVs through a model, until stopped.",
            "The IOC's ports are those of EPICS_CA_SERVER_PORT, EPICS_PVA_BROADCAST_PORT and EPICS_PVA_SERVER_PORT."
                    + " The proxy listens on loopback unless given --network site, and prints its clients' settings."
        },
        footer = {"", "Example:", "  kicker model proxy wan ioc12.example.org"})
final class ProxyCommand extends CatalogCommand {
    private static final int HIGHEST_PORT = 65_535;

    @Parameters(index = "0", paramLabel = "MODEL", description = MODEL_HELP)
    String model = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "HOST", description = "The IOC's host (default: this one).")
    String host = "127.0.0.1";

    @Option(names = "--ca-port", paramLabel = "PORT", description = "Its own CA port (default: 6064; 0: any).")
    int caPort = 6064;

    @Option(names = "--pva-port", paramLabel = "PORT", description = "Its own PVA TCP port (default: 6075).")
    int pvaPort = 6075;

    @Option(names = "--pva-search-port", paramLabel = "PORT", description = "Its own PVA UDP port (default: 6076).")
    int pvaSearchPort = 6076;

    @Option(names = "--json", description = "Print the clients' settings as JSON.")
    boolean json;

    @Mixin
    final NetworkOption network = new NetworkOption();

    @Override
    int call(Catalog catalog) throws IOException, InterruptedException {
        Profile profile = asUsage(() -> catalog.resolve(model));
        Network reach = network.or(Reach.LOCAL);
        var own = new Ports(port(caPort), port(pvaSearchPort), port(pvaPort));
        var target = new Proxy.Target(address(), Ports.searchedOn(reach));
        try (var clock = new SystemClock();
                var link = new PacedLink(profile, clock);
                Proxy proxy = Proxy.start(link, target, reach, own)) {
            err().println("Serving " + host + " through " + profile.name() + " to clients that have:");
            if (json) {
                printJson(proxy.clientEnvironment());
            } else {
                proxy.clientEnvironment().forEach((name, value) -> print("export " + name + "=" + value));
            }
            out().flush();
            new CountDownLatch(1).await();
        }
        return DONE;
    }

    private InetAddress address() throws IOException {
        if (host.matches("[^:]*:\\d*")) {
            throw wrongUsage("give the IOC's ports in EPICS_CA_SERVER_PORT and EPICS_PVA_BROADCAST_PORT, not in HOST");
        }
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new IOException("the host " + host + " is unknown", e);
        }
    }

    private int port(int number) {
        if (number < 0 || number > HIGHEST_PORT) {
            throw wrongUsage("a port is from 0 to " + HIGHEST_PORT + ", not " + number);
        }
        return number;
    }
}
