package io.kicker.ioc.internal.record.motor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.channel.Caller;
import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Protocol;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.ioc.internal.record.database.Database;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.RecordView;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** What {@code motorUtilInit} starts: records that count the moving motors, and one that stops them all. */
final class MotorUtil {
    private final Database database;
    private final String prefix;
    private final Consumer<String> errors;
    private final Set<String> moving = ConcurrentHashMap.newKeySet();

    private MotorUtil(Database database, String prefix, Consumer<String> errors) {
        this.database = database;
        this.prefix = prefix;
        this.errors = errors;
    }

    static void start(Database database, String prefix, Consumer<String> errors) {
        for (String name : List.of("allstop", "alldone", "moving")) {
            if (!database.has(prefix + name)) {
                errors.accept("motorUtilInit does nothing, as motorUtil.db's " + prefix + name + " is not loaded");
                return;
            }
        }
        new MotorUtil(database, prefix, errors).watchAll();
    }

    /** An update comes under its record's lock, so puts to other records wait until that is released. */
    private void watchAll() {
        for (RecordView record : database.engine().directory().records()) {
            if (record instanceof DbRecord motor && motor.type() instanceof Motor) {
                watch(motor + ".DMOV", done -> {
                    if (done ? moving.remove(motor.name()) : moving.add(motor.name())) {
                        motor.afterUnlock(() -> publish((done ? "-" : "+") + motor));
                    }
                });
            }
        }
        var allStop =
                (DbRecord) Objects.requireNonNull(database.engine().directory().find(prefix + "allstop"));
        watch(allStop.name(), stops -> {
            if (stops) {
                allStop.afterUnlock(this::stopAll);
            }
        });
    }

    private void stopAll() {
        List.copyOf(moving).forEach(motor -> put(motor + ".STOP", 1));
        put(prefix + "allstop", 0);
    }

    private synchronized void publish(String change) {
        put(prefix + "moving", moving.size());
        put(prefix + "alldone", moving.isEmpty() ? 1 : 0);
        put(prefix + "movingDiff", Array.wrap(ScalarType.BYTE, (change + '\0').getBytes(UTF_8)));
    }

    private void watch(String name, Consumer<Boolean> listener) {
        open(name).monitor(Events.VALUE, Request.DEFAULT, update -> listener.accept(Conversions.toDouble(update) != 0));
    }

    private void put(String name, Object value) {
        if (database.has(name)) {
            try (Channel channel = open(name)) {
                var unused = channel.put(new Sample().setValue(value), Request.DEFAULT);
            } catch (ChannelException refused) {
                errors.accept("motorUtil: " + refused.getMessage());
            }
        }
    }

    private Channel open(String name) {
        return Objects.requireNonNull(database.open(name, Caller.ofIoc(Protocol.LOCAL), Channel.Listener.NONE));
    }
}
