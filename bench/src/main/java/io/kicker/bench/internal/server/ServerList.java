package io.kicker.bench.internal.server;

import io.kicker.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is to be measured. A wrong choice is an {@link IllegalArgumentException}. */
public final class ServerList {
    public static final String KICKER = "kicker";

    private static final int MOST_SERVERS = 16;
    private static final List<String> PORTS = List.of(
            "EPICS_CA_SERVER_PORT", "EPICS_CA_REPEATER_PORT", "EPICS_PVA_SERVER_PORT", "EPICS_PVA_BROADCAST_PORT");

    private final Launch launch;
    private final Map<String, MeasuredServer> chosen = new LinkedHashMap<>();
    private final Map<String, String> descriptions = new LinkedHashMap<>();
    private MeasuredServer builtIn;
    private String builtInDescription;
    private boolean hasRemote;
    private boolean pinned;
    private @Nullable Network service;
    private @Nullable Path peers;

    public ServerList(Map<String, String> environment) {
        this(new Launch(environment));
    }

    public ServerList(Launch launch) {
        this.launch = launch;
        builtIn = MeasuredServer.of(KICKER, launch.ioc("--network", "local"));
        builtInDescription = launch.describeIoc();
    }

    /** Adds a command that takes softIoc's flags. One named {@code kicker} takes the built-in server's place. */
    public ServerList addCommand(String name, String command) {
        if (command.isBlank()) {
            throw new IllegalArgumentException("the server '" + name + "' has no command");
        }
        return add(MeasuredServer.of(name, List.of("sh", "-c", command.strip() + " \"$@\"", "sh")), command);
    }

    /** Adds an IOC that is already running. The built-in server is then left out. */
    public ServerList addRemote(String name, String host) {
        Network network = only(host);
        hasRemote = true;
        return add(new MeasuredServer(name, workspace -> remoteIoc(network, host)), "running on " + host);
    }

    private static RunningServer remoteIoc(Network network, String host) {
        try {
            return RunningServer.at(network).awaitDatabase();
        } catch (ServerFailure e) {
            throw new ServerFailure(e.getMessage() + " (is an IOC running on " + host + " with 'kicker bench db'?)", e);
        }
    }

    private ServerList add(MeasuredServer server, String description) {
        if (!server.name().matches("\\w[\\w.-]{0,63}")) {
            throw new IllegalArgumentException("'" + server.name() + "' cannot name a server: use up to 64 letters,"
                    + " digits, dots and hyphens");
        }
        if (chosen.putIfAbsent(server.name(), server) != null) {
            throw new IllegalArgumentException("two servers are named '" + server.name() + "'");
        }
        if (chosen.size() > MOST_SERVERS) {
            throw new IllegalArgumentException("at most " + MOST_SERVERS + " servers can be measured in one run");
        }
        descriptions.put(server.name(), description);
        return this;
    }

    /** Has the built-in server serve through a link model. */
    public ServerList link(String model) {
        if (!hasBuiltIn()) {
            throw new IllegalArgumentException("a link model applies to the built-in server, which is not in this run");
        }
        builtIn = MeasuredServer.of(KICKER, Launch.plus(builtIn.command(), "--link", model));
        builtInDescription += ", behind the link " + model;
        return this;
    }

    /** Gives the servers a core of their own where that can be done. */
    public ServerList pin() {
        pinned = true;
        return this;
    }

    /** Where to run. With a server on another host, the client has no reason to leave a core free. */
    public Placement placement() {
        return pinned && !hasRemote && service == null ? Placement.here() : Placement.UNPINNED;
    }

    public ServerList serviceOn(String host) {
        service = only(host);
        return this;
    }

    /** Names the jar that has the other Java clients, if they are not on the class path. */
    public ServerList peersIn(Path jar) {
        peers = jar;
        return this;
    }

    /** Searches that host alone, on the ports that the environment names. */
    private Network only(String host) {
        if (!host.matches("\\w[\\w.-]*")) {
            throw new IllegalArgumentException("'" + host + "' is not a host's name or IPv4 address; ports are set by"
                    + " EPICS_CA_SERVER_PORT and EPICS_PVA_BROADCAST_PORT");
        }
        var variables = new HashMap<>(environment());
        variables.keySet().retainAll(PORTS);
        for (String family : List.of("EPICS_CA", "EPICS_PVA")) {
            variables.put(family + "_AUTO_ADDR_LIST", "NO");
            variables.put(family + "_ADDR_LIST", host);
        }
        return Network.site(variables);
    }

    /** The IOCs, each with the {@link BenchDatabase}. The first is the one that ratios are given for. */
    public List<MeasuredServer> iocs() {
        var all = new ArrayList<>(chosen.values());
        if (!hasRemote && !chosen.containsKey(KICKER)) {
            all.add(0, builtIn);
        }
        return all;
    }

    /** The built-in server with {@code --low-latency}, if it is in this run and has a command line. */
    public Optional<MeasuredServer> lowLatency() {
        return variant(workspace -> workspace.ioc(Launch.plus(builtIn.command(), "--low-latency")));
    }

    /** The same with access security, under which only this user may write. */
    public Optional<MeasuredServer> secured() {
        return variant(workspace -> {
            Path rules =
                    workspace.file("bench.acf", Stream.of(BenchDatabase.accessRules(System.getProperty("user.name"))));
            return workspace.ioc(Launch.plus(builtIn.command(), "-a", rules.toString()));
        });
    }

    private Optional<MeasuredServer> variant(MeasuredServer.Starter starter) {
        return launch.kicker().filter(command -> hasBuiltIn()).map(command -> new MeasuredServer(KICKER, starter));
    }

    public boolean hasBuiltIn() {
        return iocs().contains(builtIn);
    }

    /** How to find the services, if they are already running. */
    public Optional<Network> service() {
        return Optional.ofNullable(service);
    }

    public Optional<Path> peers() {
        return Optional.ofNullable(peers);
    }

    public Launch launch() {
        return launch;
    }

    public Map<String, String> environment() {
        return launch.environment();
    }

    /** Each server's command or address, by name. */
    public Map<String, String> descriptions() {
        var all = new LinkedHashMap<String, String>();

        iocs().forEach(ioc -> all.put(ioc.name(), descriptions.getOrDefault(ioc.name(), builtInDescription)));
        service()
                .ifPresent(network ->
                        all.put("service", "running on " + network.variables().get("EPICS_PVA_ADDR_LIST")));
        return all;
    }
}
