package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.serving.access.acf.Acf.Name;
import io.kicker.limit.Limit;
import io.kicker.limit.Settings;
import io.kicker.text.Printable;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** Finds the addresses of the hosts that HAGs name. */
final class HostGroups {
    private static final Limit SECONDS = Limit.of("EPICS_KICKER_MAX_HAG_LOOKUP_SECONDS", 30);
    private static final int LOOKUPS_AT_ONCE = 32;

    /** Gives a name's addresses. It may block. */
    interface Lookup {
        /** Asks the system's resolver. */
        Lookup SYSTEM = name -> List.of(InetAddress.getAllByName(name));

        /** For an IOC on loopback, which must not ask a name server, and has no clients elsewhere. */
        Lookup LOOPBACK = name -> name.equalsIgnoreCase("localhost") ? List.of(NetUtil.LOCALHOST4) : List.of();

        List<InetAddress> addressesOf(String name) throws UnknownHostException;
    }

    private HostGroups() {}

    /** A name that cannot be resolved matches nobody, and gets a warning. */
    static Map<String, Set<InetAddress>> resolve(
            Map<String, List<Name>> groups, Lookup lookup, Settings settings, Faults faults) {
        Map<String, Name> names = new LinkedHashMap<>();
        groups.values().forEach(members -> members.forEach(name -> names.putIfAbsent(name.text(), name)));
        Map<String, List<InetAddress>> found = new HashMap<>();
        ExecutorService threads =
                Executors.newFixedThreadPool(LOOKUPS_AT_ONCE, new DefaultThreadFactory("kicker-hag", true));
        try {
            Map<Name, Future<List<InetAddress>>> asked = new LinkedHashMap<>();
            for (Name name : names.values()) {
                InetAddress literal = NetUtil.createInetAddressFromIpAddressString(name.text());
                if (literal != null) {
                    found.put(name.text(), List.of(literal));
                } else if (!name.text().isEmpty()) { // Java takes the empty name for loopback
                    asked.put(name, threads.submit(() -> lookup.addressesOf(name.text())));
                }
            }
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(settings.get(SECONDS));
            asked.forEach((name, answer) -> found.put(name.text(), await(name, answer, deadline, settings, faults)));
        } finally {
            threads.shutdownNow();
        }
        Map<String, Set<InetAddress>> resolved = new HashMap<>();
        groups.forEach((group, members) -> resolved.put(
                group,
                members.stream()
                        .flatMap(name -> found.getOrDefault(name.text(), List.of()).stream())
                        .collect(Collectors.toCollection(HashSet::new))));
        return resolved;
    }

    private static List<InetAddress> await(
            Name name, Future<List<InetAddress>> answer, long deadline, Settings settings, Faults faults) {
        String problem;
        try {
            return answer.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            problem = "cannot be resolved";
        } catch (TimeoutException e) {
            problem = "was not resolved within " + settings.describe(SECONDS, "seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while resolving the hosts of the access rules", e);
        }
        faults.warning(
                name.location(), "host " + Printable.quote(name.text()) + " " + problem + ", so it matches nobody");
        return List.of();
    }
}
