package io.kicker.services.recsync.internal;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The DTYP, commands and variables of the module reccaster. An IOC that uses any of them announces its records. */
public final class RecCasterPlugin implements DevicePlugin {
    private @Nullable DriverContext context;

    @Override
    public void load(DriverContext ioc) {
        context = ioc;
        ioc.addSetupCommand(
                "addReccasterEnvVars NAME...",
                "Has RecCaster send these environment variables too.",
                call -> caster().addVariables(words(call)));
        ioc.addSetupCommand(
                "addReccasterExcludePattern GLOB...",
                "Keeps RecCaster from announcing these records.",
                call -> caster().exclude(words(call)));
        ioc.addVariable("reccastTimeout", () -> caster().timeout, seconds -> caster().timeout = seconds);
        ioc.addVariable("reccastMaxHoldoff", () -> caster().maxHoldoff, seconds -> caster().maxHoldoff = seconds);
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        return Map.of("RecCaster", new DeviceSupport() {
            @Override
            public Device connect(DeviceLink link) {
                return caster().statusDevice(link);
            }

            @Override
            public boolean supports(String recordType) {
                return recordType.equals("mbbi") || recordType.equals("stringin");
            }
        });
    }

    /** A simulation takes the commands and has the records, but never announces. */
    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private RecCaster caster() {
        return Objects.requireNonNull(context).shared(RecCaster.class, RecCaster::attachedTo);
    }

    private static List<String> words(ShellCall call) {
        call.required(0);
        return call.arguments();
    }
}
