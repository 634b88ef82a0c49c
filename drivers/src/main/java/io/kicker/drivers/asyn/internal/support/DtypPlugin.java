package io.kicker.drivers.asyn.internal.support;

import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists asyn's DTYPs. Every IOC loads this class, so the rest is left until a record names one. */
public final class DtypPlugin implements DevicePlugin {
    /** Each line is a DTYP and its record types. */
    private static final String DTYPS = """
            asynInt32 ai ao bi bo mbbi mbbo longin longout
            asynInt64 ai ao longin longout int64in int64out
            asynUInt32Digital bi bo mbbi mbbo mbbiDirect mbboDirect longin longout
            asynFloat64 ai ao
            asynInt32Average ai
            asynFloat64Average ai
            asynInt32TimeSeries waveform
            asynInt64TimeSeries waveform
            asynFloat64TimeSeries waveform
            asynInt8ArrayIn waveform aai
            asynInt8ArrayOut waveform aao
            asynInt16ArrayIn waveform aai
            asynInt16ArrayOut waveform aao
            asynInt32ArrayIn waveform aai
            asynInt32ArrayOut waveform aao
            asynInt64ArrayIn waveform aai
            asynInt64ArrayOut waveform aao
            asynFloat32ArrayIn waveform aai
            asynFloat32ArrayOut waveform aao
            asynFloat64ArrayIn waveform aai
            asynFloat64ArrayOut waveform aao
            asynOctetRead stringin lsi waveform
            asynOctetCmdResponse stringin lsi waveform
            asynOctetWriteRead stringin lsi waveform
            asynOctetWrite stringout lso printf scalcout waveform
            asynOctetWriteBinary waveform""";

    private final Map<String, DeviceSupport> devices = new HashMap<>();

    @Override
    public void load(DriverContext context) {
        for (String line : DTYPS.split("\n", -1)) {
            List<String> words = List.of(line.split(" ", -1));
            devices.put(words.get(0), new Dtyp(context, words.get(0), words.subList(1, words.size())));
        }
    }

    @Override
    public Map<String, DeviceSupport> devices() {
        return devices;
    }

    /** In a simulation, its ports lead to simulated instruments. */
    @Override
    public boolean runsInSimulation() {
        return true;
    }

    private record Dtyp(DriverContext context, String name, List<String> recordTypes) implements DeviceSupport {
        @Override
        public Device connect(DeviceLink link) throws DeviceException {
            return DeviceFactory.make(context, name, link);
        }

        @Override
        public void check(DeviceLink link) throws DeviceException {
            DeviceFactory.make(context, name, link).check();
        }

        @Override
        public boolean needsStandIn(DeviceLink link) {
            return !DeviceFactory.isOnValuePort(context, link);
        }

        @Override
        public boolean supports(String recordType) {
            return recordTypes.contains(recordType);
        }
    }
}
