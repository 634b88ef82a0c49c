package io.kicker.services.finder.internal.receiver;

import io.kicker.ioc.service.ServiceContext;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.internal.records.IocIdentity;
import io.kicker.services.recsync.internal.RecSync;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The finder's options for receiving.
 *
 * @param id the value of {@code recceiverID}, by which a receiver knows its own items
 * @param infoTags those that become properties
 * @param variables the property for each of an IOC's environment variables that becomes one
 */
public record ReceiverOptions(
        InetSocketAddress listen,
        List<InetSocketAddress> announce,
        String id,
        Set<String> infoTags,
        Map<String, String> variables) {
    /** The option that switches the receiver on, with the address to listen at. */
    public static final String LISTEN = "recceiver";

    public static final List<String> SINGLE = List.of(LISTEN, "recceiver-id");
    public static final List<String> REPEATABLE = List.of("recceiver-announce", "recceiver-info", "recceiver-env");

    /** Null if no receiver is asked for. */
    public static @Nullable ReceiverOptions of(ServiceContext context) {
        Map<String, List<String>> options = context.options();
        if (!options.containsKey(LISTEN)) {
            if (options.keySet().stream().anyMatch(name -> name.startsWith(LISTEN))) {
                throw new IllegalArgumentException("finder: the options 'recceiver-...' need 'recceiver'");
            }
            return null;
        }
        boolean local = context.network().isLocal();
        String listen = options.get(LISTEN).get(0);
        if (listen.matches("\\d+")) {
            listen = (local ? "127.0.0.1:" : "0.0.0.0:") + listen;
        }
        int port = RecSync.announcementPort(context.network().settings());
        List<InetSocketAddress> announce =
                options.getOrDefault("recceiver-announce", List.of(local ? "127.0.0.1" : "255.255.255.255")).stream()
                        .map(entry -> address(entry, port, local))
                        .toList();
        String id = options.containsKey("recceiver-id")
                ? options.get("recceiver-id").get(0)
                : IocIdentity.of(null, context.environment()).hostName();
        if (!id.matches("[\\w.:-]{1,255}")) {
            throw new IllegalArgumentException("finder: 'recceiver-id' may have only letters, digits and _.:-");
        }
        Set<String> infoTags = Set.copyOf(options.getOrDefault("recceiver-info", List.of()));
        infoTags.forEach(name -> ItemTexts.check("the name of an info tag", name, ItemTexts.MAX_NAME));
        return new ReceiverOptions(
                address(listen, 0, local),
                announce,
                id,
                infoTags,
                variables(options.getOrDefault("recceiver-env", List.of())));
    }

    private static Map<String, String> variables(List<String> given) {
        var variables = new HashMap<>(Map.of("RSRV_SERVER_PORT", "caPort", "PVAS_SERVER_PORT", "pvaPort"));
        for (String pair : given) {
            String[] parts = pair.split(":", 2);
            if (parts.length < 2 || parts[0].isBlank() || !ItemTexts.isStorable(parts[1].strip(), ItemTexts.MAX_NAME)) {
                throw new IllegalArgumentException(
                        "finder: 'recceiver-env' takes VARIABLE:PROPERTY, not '" + pair + "'");
            }
            variables.put(parts[0].strip(), parts[1].strip());
        }
        return Map.copyOf(variables);
    }

    private static InetSocketAddress address(String text, int defaultPort, boolean local) {
        String[] parts = text.split(":", 2);
        if (!text.matches("[\\w.-]+(:\\d{1,5})?")) {
            throw new IllegalArgumentException("finder: the recceiver needs HOST or HOST:PORT, not '" + text + "'");
        }
        var address = new InetSocketAddress(parts[0], parts.length == 2 ? Integer.parseInt(parts[1]) : defaultPort);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException("finder: the recceiver's host '" + parts[0] + "' is unknown");
        } else if (local && !address.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException("finder: on a local network, the recceiver cannot use " + text);
        }
        return address;
    }
}
