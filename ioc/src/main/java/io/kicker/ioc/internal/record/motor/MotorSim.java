package io.kicker.ioc.internal.record.motor;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DevicePlugin;
import io.kicker.ioc.device.DeviceSupport;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.ShellCall;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.driver.AsynAddress;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.ioc.internal.record.motor.Axis.Travel;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The controllers of the motorSim module, with its shell commands. Outside a simulation, only their axes move. */
public final class MotorSim implements DevicePlugin {
    // The DTYPs.
    private static final String ON_PORT = "asynMotor";
    private static final String ON_CARD = "Motor Simulation";

    private static final int MOST_AXES = 1000;
    private static final Travel USUAL = new Travel(-10_000, 10_000, 0, 0);

    private final Database database;
    private final boolean simulating;
    private final Map<String, Map<Integer, Travel>> ports = new HashMap<>();
    private final Map<Integer, Map<Integer, Travel>> cards = new HashMap<>();

    public MotorSim(Database database, boolean simulating) {
        this.database = database;
        this.simulating = simulating;
    }

    @Override
    public void load(DriverContext context) {
        context.addSetupCommand(
                "motorSimCreateController PORT AXES",
                "Adds a controller of simulated axes.",
                call -> addPort(call.required(0), axes(0, count(call, 1), USUAL)));
        context.addSetupCommand(
                "motorSimConfigAxis PORT AXIS HIGH LOW HOME START",
                "Says where an axis's switches are, and where it starts, in steps.",
                this::configureAxis);
        context.addSetupCommand(
                "motorSimCreate CARD AXIS LOW HIGH HOME CARDS AXES [START]",
                "Adds cards of simulated axes, for drvAsynMotorConfigure.",
                this::addCards);
        context.addSetupCommand(
                "drvAsynMotorConfigure PORT motorSim CARD AXES", "Makes a port of such a card.", this::connectCard);
        context.addCommand(
                "motorUtilInit PREFIX",
                "Keeps the records of motorUtil.db up to date.",
                call -> context.onStart(() -> MotorUtil.start(database, call.text(0), context::printError)));
        database.addDevice(ON_PORT, new Addressed());
        database.addDevice(ON_CARD, new Addressed());
        if (!simulating) {
            database.addType("motor", () -> new Motor(this));
            // A plug-in may take over these DTYPs, but not the records on these ports.
            database.addDevice("asynInt32", new Settings("longout"));
            database.addDevice("asynFloat64", new Settings("ao"));
            database.addAsynPorts(address -> ports.containsKey(address.port()) ? new Settings("") : null);
        }
    }

    private void addPort(String name, Map<Integer, Travel> axes) {
        checkLoading();
        if (ports.putIfAbsent(name, axes) != null) {
            throw new IllegalArgumentException("there is a motor controller named " + name + " already");
        }
    }

    private void configureAxis(ShellCall call) {
        checkLoading();
        var travel = new Travel(call.real(3), call.real(2), call.real(4), call.real(5));
        if (ports.getOrDefault(call.required(0), new HashMap<>()).replace(call.integer(1), travel) == null) {
            throw new IllegalArgumentException(
                    "motorSimCreateController has made no axis " + call.integer(1) + " on " + call.text(0));
        }
    }

    private void addCards(ShellCall call) {
        checkLoading();
        var travel = new Travel(call.real(2), call.real(3), call.real(4), call.real(7));
        for (int i = 0; i < count(call, 5); i++) {
            cards.computeIfAbsent(call.integer(0) + i, card -> new HashMap<>())
                    .putAll(axes(call.integer(1), count(call, 6), travel));
        }
    }

    private void connectCard(ShellCall call) {
        Map<Integer, Travel> card = call.required(1).equals("motorSim") ? cards.get(call.integer(2)) : null;
        if (card != null) {
            addPort(call.text(0), card);
        } else if (!simulating) {
            throw new IllegalArgumentException("there is no card " + call.text(2) + " of the driver " + call.text(1)
                    + "; Kicker has only those of motorSimCreate, and --simulate stands in for others");
        }
    }

    private void checkLoading() {
        if (database.isInitialised()) {
            throw new IllegalArgumentException("axes must be made and configured before iocInit");
        }
    }

    private static int count(ShellCall call, int index) {
        if (call.integer(index) > MOST_AXES) {
            throw new IllegalArgumentException(call.text(index) + " is more than the limit of " + MOST_AXES);
        }
        return Math.max(1, call.integer(index));
    }

    private static Map<Integer, Travel> axes(int first, int count, Travel travel) {
        var axes = new HashMap<Integer, Travel>();
        for (int i = 0; i < count; i++) {
            axes.put(first + i, travel);
        }
        return axes;
    }

    /** The axis that a motor's OUT names. If there is none, only a simulation makes one up. */
    Travel travel(RecordView motor) {
        String dtyp = motor.address(motor.type().common().dtyp).text();
        String out =
                motor.address(Objects.requireNonNull(motor.type().deviceLink())).text();
        AsynAddress asyn = AsynAddress.parse(out);
        Matcher card =
                Pattern.compile("#\\s*C\\s*(\\d{1,9})\\s*S\\s*(\\d{1,9}).*").matcher(out);
        Travel travel = null;
        if (dtyp.equals(ON_PORT) && asyn != null) {
            travel = ports.getOrDefault(asyn.port(), Map.of()).get(asyn.unit());
        } else if (dtyp.equals(ON_CARD) && card.matches()) {
            travel =
                    cards.getOrDefault(Integer.valueOf(card.group(1)), Map.of()).get(Integer.valueOf(card.group(2)));
        }
        if (travel == null && !simulating) {
            throw new IllegalArgumentException("\"" + out + "\" with DTYP " + dtyp
                    + " is no axis of motorSim, the only controller that Kicker has; --simulate stands in for others");
        }
        return travel == null ? Travel.ENDLESS : travel;
    }

    /** Reports each motor that will not move. */
    public void check(BiConsumer<RecordView, Exception> faults) {
        for (RecordView record : database.engine().directory().records()) {
            try {
                if (record.type() instanceof Motor && record.missing() == null) {
                    travel(record);
                }
            } catch (IllegalArgumentException missing) {
                faults.accept(record, missing);
            }
        }
    }

    /** Makes a motor's OUT an address. The record drives its axis itself, so there are no transfers. */
    private static final class Addressed implements DeviceSupport, Device {
        @Override
        public boolean supports(String recordType) {
            return recordType.equals("motor");
        }

        @Override
        public Device connect(DeviceLink link) {
            return this;
        }
    }

    /** Takes the copies of DIR, OFF and MRES that the module's databases send to a controller, which needs none. */
    private final class Settings implements DeviceSupport, Device {
        private final String recordType;

        Settings(String recordType) {
            this.recordType = recordType;
        }

        @Override
        public boolean supports(String type) {
            return type.equals(recordType);
        }

        @Override
        public void check(DeviceLink link) throws IOException {
            AsynAddress address = AsynAddress.parse(link.address());
            if (address == null || !ports.containsKey(address.port())) {
                throw new IOException("no such port: " + link.address());
            } else if (!address.parameter().startsWith("MOTOR_REC_")) {
                throw new IOException("Kicker's motorSim lacks " + address.parameter());
            }
        }

        @Override
        public Device connect(DeviceLink link) throws IOException {
            check(link);
            return this;
        }

        @Override
        public void write(Sample value) {}

        @Override
        public boolean neverBlocks() {
            return true;
        }
    }
}
