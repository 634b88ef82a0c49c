package io.kicker.client;

import io.kicker.ca.internal.client.CaClient;
import io.kicker.channel.Protocol;
import io.kicker.channel.Source;
import io.kicker.client.internal.ChannelName;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.ClientSource;
import io.kicker.client.internal.Endpoint;
import io.kicker.client.internal.ProtocolClient;
import io.kicker.network.Network;
import io.kicker.pva.internal.client.PvaClient;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Structure;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A client of both Channel Access and pvAccess. Any thread may use it, and one is enough for a program.
 *
 * <pre>{@code
 * try (var client = Client.fromEnvironment()) {
 *     double current = client.get("SR:current").asDouble();
 *     client.put("ca://SR:C01:HCor", 0.25);
 * }
 * }</pre>
 *
 * <p>A name may start with {@code ca://} or {@code pva://}. With neither, both are searched: pvAccess wins if it
 * answers within 50 ms of Channel Access, and the channel then keeps its protocol. Operations fail with a
 * {@link ClientException}. A PV stays connected for a while after its last use; to keep it so, or to do more with it,
 * take a {@link #pv} or a {@link #batch}.
 */
public final class Client implements AutoCloseable {
    private final ClientContext context;
    private final Duration timeout;
    private final Source source;

    private Client(Builder builder) {
        timeout = builder.timeout;
        context = new ClientContext(builder.network, builder.user, Client::protocolClient);
        source = new ClientSource(context);
    }

    private static ProtocolClient protocolClient(ClientContext context, Protocol protocol) {
        return protocol == Protocol.CA ? new CaClient(context) : new PvaClient(context);
    }

    /** A client that follows the {@code EPICS_*} variables, as caget and pvget do. */
    public static Client fromEnvironment() {
        return on(Network.site());
    }

    /** A client on a given network, with a time-out of 5 seconds. */
    public static Client on(Network network) {
        return builder(network).build();
    }

    public static Builder builder(Network network) {
        return new Builder(network);
    }

    /**
     * The client as a source of channels, for code that treats other servers' PVs like those of its own IOC.
     *
     * <p>It opens any name, under the client's own user whoever the caller is, and lists none. A channel connects and
     * reconnects by itself. It is plain over Channel Access, where a request that names no fields also fetches the
     * metadata, and a structure over pvAccess, where it is described once {@link Source#connectAll} has ended. An
     * operation fails at once if the PV is not connected. Stages and updates come on the callback threads, and an
     * update that is under way when its subscription is closed may still finish.
     */
    public Source source() {
        return source;
    }

    /** A handle for repeated use, which starts to connect now. */
    public Pv pv(String name) {
        Handle handle = handle(List.of(name), false);
        handle.channelSet().open();
        return new Pv(handle);
    }

    /** A handle on many PVs for repeated use, which start to connect now. */
    public Batch batch(List<String> names) {
        Handle handle = handle(names, false);
        handle.channelSet().open();
        return new Batch(handle);
    }

    public Value get(String name) {
        return once(name).get();
    }

    public Value get(String name, Options options) {
        return once(name).get(options);
    }

    public CompletableFuture<Value> getAsync(String name, Options options) {
        return once(name).getAsync(options);
    }

    /** Reads many PVs under one deadline, and gives a result for each, in order. */
    public List<Result> getAll(List<String> names) {
        return getAll(names, Options.DEFAULT);
    }

    public List<Result> getAll(List<String> names, Options options) {
        return new Batch(handle(names, true)).get(options);
    }

    /**
     * Writes a value, and returns when the server has taken it. To wait for the processing that it starts, use
     * {@link Options#withCompletion}.
     *
     * @param value a number, a boolean, text (which is parsed, or is an enum's label), a Java array or a list, a pvData
     *     value, or a map from the paths of fields to any of these
     */
    public void put(String name, Object value) {
        put(name, value, Options.DEFAULT);
    }

    public void put(String name, Object value, Options options) {
        once(name).put(value, options);
    }

    public CompletableFuture<Void> putAsync(String name, Object value, Options options) {
        return once(name).putAsync(value, options);
    }

    /** Writes many PVs under one deadline, and gives a result for each, in the map's order. */
    public List<Result> putAll(Map<String, ?> values) {
        return putAll(values, Options.DEFAULT);
    }

    public List<Result> putAll(Map<String, ?> values, Options options) {
        return new Batch(handle(List.copyOf(values.keySet()), true)).put(new ArrayList<>(values.values()), options);
    }

    /** Subscribes, without waiting for the connection. The monitor carries on through restarts of the server. */
    public Monitor monitor(String name, Listener listener) {
        return monitor(name, Options.DEFAULT, listener);
    }

    public Monitor monitor(String name, Options options, Listener listener) {
        return once(name).monitor(options, listener);
    }

    public Info info(String name) {
        return once(name).info();
    }

    /** As {@link Pv#putGet}. */
    public Value putGet(String name, Object value) {
        return once(name).putGet(value);
    }

    /** As {@link Pv#process}. */
    public void process(String name) {
        once(name).process();
    }

    /** As {@link Pv#processGet}. */
    public Value processGet(String name) {
        return once(name).processGet();
    }

    /** A remote procedure call over pvAccess, with named arguments that are sent as the query of an NTURI. */
    public Structure call(String name, Map<String, ?> arguments) {
        return call(name, NormativeTypes.uriOf(ChannelName.parse(name).name(), arguments));
    }

    /** A remote procedure call over pvAccess, with any structure as its argument. */
    public Structure call(String name, Structure argument) {
        ChannelName given = ChannelName.parse(name);
        return once(name, given.protocol() == null ? new ChannelName(name, Protocol.PVA, null) : given)
                .call(argument);
    }

    /** The pvAccess servers that answer within a time. Channel Access has no way to list its servers. */
    public List<InetSocketAddress> servers(Duration wait) {
        return context.discover(Options.checked(wait)).join();
    }

    /** The names of a pvAccess server's PVs, sorted. */
    public List<String> list(InetSocketAddress server) {
        String label = "the server at " + Endpoint.text(server);
        Structure reply = once(label, new ChannelName("server", Protocol.PVA, server))
                .call(NormativeTypes.uriOf("server", Map.of("op", "channels")));
        return reply.getArray("value").toStrings().stream().sorted().toList();
    }

    /** What has passed over the connections so far. */
    public Traffic traffic() {
        return context.traffic(Traffic::new);
    }

    /**
     * Ends all monitors, fails unfinished operations and closes the connections. It waits neither for servers nor for
     * callbacks, and may be called from one.
     */
    @Override
    public void close() {
        context.close();
    }

    private Pv once(String name) {
        return once(name, ChannelName.parse(name));
    }

    private Pv once(String label, ChannelName name) {
        return new Pv(new Handle(context, context.acquireAll(List.of(name)), List.of(label), timeout, true));
    }

    private Handle handle(List<String> given, boolean once) {
        List<String> names = List.copyOf(given);
        return new Handle(
                context,
                context.acquireAll(names.stream().map(ChannelName::parse).toList()),
                names,
                timeout,
                once);
    }

    /** Collects a client's settings. */
    public static final class Builder {
        private final Network network;
        private Duration timeout = Duration.ofSeconds(5);
        private String user = System.getProperty("user.name", "");

        private Builder(Network network) {
            this.network = network;
        }

        /** The time allowed for each operation whose {@link Options} state none, in place of 5 seconds. */
        public Builder timeout(Duration limit) {
            timeout = Options.checked(limit);
            return this;
        }

        /** The name that servers' access rules see, in place of the login name. */
        public Builder user(String name) {
            user = name;
            return this;
        }

        /** Makes the client. A bad {@code EPICS_*} variable is an {@link IllegalArgumentException} that names it. */
        public Client build() {
            return new Client(this);
        }
    }
}
