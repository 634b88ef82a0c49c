package io.kicker.ioc.internal.record.database;

import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.fault.Missing;
import io.kicker.ioc.internal.loading.dbfile.MissingException;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.ioc.internal.record.driver.PluginType;
import io.kicker.ioc.internal.record.driver.UserCode;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordType;
import io.kicker.ioc.internal.record.part.SoftChannel;
import io.kicker.ioc.internal.record.type.BaseTypes;
import io.kicker.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The record types and device support that one database can use. */
final class RecordSupport {
    private final UserCode userCode;
    private final Map<String, RecordType> types = new HashMap<>();
    private final Map<String, Supplier<RecordType>> added = new LinkedHashMap<>();
    private final Map<String, DeviceSupport> devices = new LinkedHashMap<>();
    private final Map<List<String>, DeviceSupport> standIns = new HashMap<>();
    private final List<String> listed = new ArrayList<>();
    private final List<Function<AsynAddress, @Nullable DeviceSupport>> asynPorts = new ArrayList<>();
    private StandIns fallback = StandIns.NONE;

    RecordSupport(UserCode userCode) {
        this.userCode = userCode;
    }

    StandIns fallback() {
        return fallback;
    }

    void setFallback(StandIns standIn) {
        fallback = standIn;
        userCode.setMissingRoutine(standIn::routine);
    }

    void addType(String name, Supplier<RecordType> type) {
        added.put(name, type);
    }

    void addDevice(String name, DeviceSupport support) {
        if (SoftChannel.includes(name)) {
            throw new IllegalArgumentException('"' + name + "\" is built in, so device support cannot take that name");
        }
        devices.put(name, support);
    }

    void addAsynPorts(Function<AsynAddress, @Nullable DeviceSupport> ports) {
        asynPorts.add(ports);
    }

    /** Has a kind of device listed in DTYP from the start. Any other is listed once a record of the type names it. */
    void listDevice(String name) {
        listed.add(name);
    }

    List<String> typeNames() {
        return Stream.concat(BaseTypes.NAMES.stream(), added.keySet().stream()).toList();
    }

    RecordType type(String name) {
        RecordType type = types.get(name);
        if (type == null) {
            Supplier<RecordType> supplier = added.get(name);
            type = supplier == null ? BaseTypes.create(name, userCode) : supplier.get();
            type = type == null ? fallback.type(name) : type;
            if (type == null) {
                throw new MissingException(
                        Missing.Kind.RECORD_TYPE,
                        name,
                        "there is no record type \"" + name + '"' + Spelling.hint(name, typeNames()));
            }
            types.put(name, type);
            pluggable(type).filter(listed::contains).forEach(type::addDevice);
        }
        return type;
    }

    private Stream<String> pluggable(RecordType type) {
        return devices.keySet().stream().filter(name -> canPlug(type, name));
    }

    private boolean canPlug(RecordType type, String dtyp) {
        DeviceSupport support = devices.get(dtyp);
        return support != null && type.deviceLink() != null && support.supports(type.name());
    }

    /** Makes sure that a record can name a DTYP. */
    void allowDevice(DbRecord record, String dtyp) {
        RecordType type = record.type();
        List<String> known = type.common().dtyp.choices(record);
        if (canPlug(type, dtyp) || (known.contains(dtyp) && !standIns.containsKey(List.of(type.name(), dtyp)))) {
            type.addDevice(dtyp);
            return;
        }
        DeviceSupport standIn = fallback.device(type.name(), dtyp);
        if (standIn == null) {
            throw new MissingException(
                    Missing.Kind.DEVICE_SUPPORT,
                    dtyp,
                    "there is no device support \"" + dtyp + "\" for " + type
                            + Spelling.hint(
                                    dtyp,
                                    Stream.concat(known.stream(), pluggable(type))
                                            .toList()));
        }
        standIns.put(List.of(type.name(), dtyp), standIn);
        type.addDevice(dtyp);
    }

    /** Gives a record the device support that its DTYP names, unless that is a soft channel. */
    void bindDevice(DbRecord record) {
        RecordType type = record.type();
        LinkField link = type.deviceLink();
        if (type instanceof PluginType declared) {
            userCode.bind(record, type.name(), declared.support());
        } else if (link != null && type.common().dtyp.isSet(record)) {
            String name = type.common().dtyp.text(record);
            DeviceSupport standIn = standIns.get(List.of(type.name(), name));
            DeviceSupport support = devices.get(name);
            DeviceSupport onPort = onAsynPort(record);
            if (onPort != null) {
                userCode.bind(record, name, onPort);
            } else if (standIn != null && isAddress(link.link(record).spec())) {
                userCode.bind(record, "stand-in", standIn);
            } else if (standIn == null && support != null) {
                userCode.bind(record, name, fallback.inPlaceOf(support));
            }
        }
    }

    private @Nullable DeviceSupport onAsynPort(DbRecord record) {
        AsynAddress address = AsynAddress.of(record);
        return address == null
                ? null
                : asynPorts.stream()
                        .map(ports -> ports.apply(address))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    /** A PV or a constant needs no stand-in: it works as it does for a soft channel. */
    private static boolean isAddress(LinkSpec spec) {
        return spec.form() == LinkSpec.Form.HARDWARE || spec.target().isEmpty();
    }
}
