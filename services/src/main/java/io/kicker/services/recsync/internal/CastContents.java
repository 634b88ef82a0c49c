package io.kicker.services.recsync.internal;

import io.kicker.channel.Caller;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.service.RecordInfo;
import io.kicker.services.internal.access.RecordRights;
import io.kicker.text.Glob;
import io.kicker.text.Printable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What RecCaster tells a receiver: some environment variables, and each record with its aliases and info tags. */
final class CastContents {
    private static final Logger LOG = LoggerFactory.getLogger(CastContents.class);

    /** It starts with those that the C module sends, on which receivers' settings rely. */
    final Set<String> variables = new CopyOnWriteArraySet<>(List.of(
            "ARCH",
            "ENGINEER",
            "EPICS_BASE",
            "EPICS_CA_ADDR_LIST",
            "EPICS_CA_AUTO_ADDR_LIST",
            "EPICS_CA_MAX_ARRAY_BYTES",
            "EPICS_HOST_ARCH",
            "HOSTNAME",
            "IOC",
            "IOCNAME",
            "LOCATION",
            "PVAS_SERVER_PORT",
            "PWD",
            "RSRV_SERVER_PORT",
            "TOP"));

    final Set<String> excluded = new CopyOnWriteArraySet<>();

    private final DriverContext ioc;

    CastContents(DriverContext ioc) {
        this.ioc = ioc;
    }

    /** Any host can announce itself as a receiver, so it is told no more of a record than it may read. */
    void sendTo(CastConnection connection, InetAddress receiver) throws IOException {
        var environment = new HashMap<>(ioc.environment());
        environment.computeIfAbsent("HOSTNAME", unset -> hostName());
        environment.put("PWD", ioc.directory().toAbsolutePath().toString());
        for (String name : variables) {
            sendInfo(connection, RecSync.WHOLE_IOC, name, environment.getOrDefault(name, ""));
        }
        Caller caller = Caller.anonymous(receiver);
        int number = 0;
        int withheld = 0;
        for (RecordInfo record : ioc.records()) {
            if (excluded.stream().noneMatch(glob -> Glob.matches(glob, record.name()))) {
                sendNames(connection, ++number, record);
                if (!ioc.hasAccessRules() || RecordRights.mayRead(ioc.channels(), record.name(), caller)) {
                    sendDetails(connection, number, record);
                } else {
                    withheld++;
                }
            }
        }
        if (withheld > 0) {
            LOG.warn(
                    "RecCaster leaves out the DESC and info tags of {} records, which the access rules do not let {} read",
                    withheld,
                    receiver.getHostAddress());
        }
        connection.send(RecSync.numbered(RecSync.UPLOAD_DONE, 0));
        connection.flush();
    }

    private static void sendNames(CastConnection connection, int number, RecordInfo record) throws IOException {
        connection.send(RecSync.addRecord(number, record.type(), record.name()));
        for (String alias : record.aliases()) {
            connection.send(RecSync.addAlias(number, alias));
        }
    }

    private static void sendDetails(CastConnection connection, int number, RecordInfo record) throws IOException {
        for (Map.Entry<String, String> info : record.info().entrySet()) {
            sendInfo(connection, number, info.getKey(), info.getValue());
        }
        sendInfo(connection, number, RecSync.DESCRIPTION, record.description());
    }

    private static void sendInfo(CastConnection connection, int number, String key, String value) throws IOException {
        if (value.isEmpty()) {
            return;
        }
        if (RecSync.fitsInfo(key, value)) {
            connection.send(RecSync.addInfo(number, key, value));
        } else {
            LOG.warn("RecCaster leaves out '{}': its name or value is too long to send", Printable.of(key, 60));
        }
    }

    /** Without it, a receiver uses the address. */
    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            return "";
        }
    }
}
