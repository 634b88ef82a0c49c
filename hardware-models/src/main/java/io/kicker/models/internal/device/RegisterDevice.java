package io.kicker.models.internal.device;

import static io.kicker.models.Parameter.number;
import static io.kicker.models.Parameter.optionalNumber;

import io.kicker.channel.Sample;
import io.kicker.ioc.device.Device;
import io.kicker.models.Parameter;
import io.kicker.models.Values;
import io.kicker.models.shared.PacedLink;
import io.kicker.network.Wire.Direction;
import io.kicker.pvdata.ScalarType;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Reads or writes one of a controller's registers: a request crosses the link, and a reply crosses back. */
final class RegisterDevice implements Device {
    private static final int HEADER_BYTES = 16;
    private static final int STRING_BYTES = 40;

    private final SimulatedController controller;
    private final Address address;
    private final PacedLink.Connection connection;
    private final AtomicBoolean onItsWay = new AtomicBoolean();

    /** What follows the model in an address. */
    record Address(String register, String connection, Values numbers) {
        private static final List<Parameter> NUMBERS = List.of(
                optionalNumber("request_bytes", 1, 1 << 26, "the size of a request"),
                optionalNumber("reply_bytes", 1, 1 << 26, "the size of a reply"),
                number("timeout_s", 5, 0.001, 86_400, "how long a transfer may take"));

        static Address of(String recordName, Map<String, String> given) {
            var numbers = new HashMap<>(given);
            numbers.keySet().removeAll(List.of("register", "connection"));
            try {
                return new Address(
                        given.getOrDefault("register", recordName),
                        given.getOrDefault("connection", ""),
                        Values.of(NUMBERS, numbers));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(e.getMessage() + "\n  register (a name)\n  connection (a name)", e);
            }
        }
    }

    RegisterDevice(SimulatedController controller, Address address) {
        this.controller = controller;
        this.address = address;
        connection = controller.connection(address.connection());
    }

    @Override
    public CompletionStage<?> startRead(Sample into) throws IOException {
        Sample present = new Sample().copyFrom(into);
        CompletableFuture<@Nullable Void> done = begin();
        carry(Direction.TO_SERVER, 0, () -> {
            Sample value = controller.read(address.register(), present);
            carry(Direction.TO_CLIENT, sizeOf(value), () -> {
                if (!done.isDone()) {
                    into.setValue(value.value());
                }
                finish(done);
            });
        });
        return done;
    }

    @Override
    public CompletionStage<?> startWrite(Sample value) throws IOException {
        Sample sent = new Sample().copyFrom(value);
        CompletableFuture<@Nullable Void> done = begin();
        carry(Direction.TO_SERVER, sizeOf(sent), () -> {
            controller.write(address.register(), sent);
            carry(Direction.TO_CLIENT, 0, () -> finish(done));
        });
        return done;
    }

    /** Records that time out again and again must not pile their transfers up in the link. */
    private CompletableFuture<@Nullable Void> begin() throws IOException {
        if (!onItsWay.compareAndSet(false, true)) {
            throw new IOException("the last transfer is still on its way");
        }
        return new CompletableFuture<>();
    }

    private void finish(CompletableFuture<@Nullable Void> done) {
        onItsWay.set(false);
        done.complete(null);
    }

    private void carry(Direction direction, long valueBytes, Runnable arrived) {
        String size = direction == Direction.TO_SERVER ? "request_bytes" : "reply_bytes";
        int bytes = (int) address.numbers().number(size, (double) (HEADER_BYTES + valueBytes));
        connection.carry(direction, bytes, time -> arrived.run());
    }

    private static long sizeOf(Sample value) {
        long element =
                value.type() == ScalarType.STRING ? STRING_BYTES : value.type().width();
        return value.isArray() ? element * value.getArray().length() : element;
    }

    @Override
    public boolean neverBlocks() {
        return true;
    }

    @Override
    public Duration timeout() {
        return Duration.ofNanos((long) (address.numbers().number("timeout_s") * 1e9));
    }

    @Override
    public void close() {
        controller.close();
    }
}
