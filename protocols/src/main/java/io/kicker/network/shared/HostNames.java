package io.kicker.network.shared;

import java.security.Security;

/** The JVM's cache of host names. It belongs to the whole process, so only Kicker's own programs change it. */
public final class HostNames {
    private HostNames() {}

    /**
     * Keeps addresses for a second in place of 30, and failures for a second in place of 10, since a container gets a
     * new address at each start. Call it before the first look-up. A time that the user has set stays.
     */
    public static void lookUpAfresh() {
        System.getProperties().putIfAbsent("sun.net.inetaddr.ttl", "1");
        // The JDK's own file of security properties sets this one, which makes its system property count for nothing.
        if ("10".equals(Security.getProperty("networkaddress.cache.negative.ttl"))) {
            Security.setProperty("networkaddress.cache.negative.ttl", "1");
        }
    }
}
