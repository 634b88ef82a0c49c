package io.kicker.bench.internal.codec;

import io.kicker.bench.internal.harness.JmhDefaults;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.channel.Protocol;
import io.kicker.pvdata.Array;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * What does it cost to encode or decode the reply to a get, with its alarm and time?
 *
 * <pre>java -jar benchmarks.jar CodecBenchmark -prof gc</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class CodecBenchmark extends JmhDefaults {
    private static final int ROOM_FOR_THE_REST = 256;

    @Param({"CA", "PVA"})
    public Protocol protocol;

    /** Doubles in the value; 1 is a scalar. */
    @Param({"1", "1000", "100000"})
    public int elements;

    private Reply reply;
    private ByteBuf buffer;
    private double last;

    @Setup
    public void encodeOnce() {
        double[] values = IntStream.range(0, elements).mapToDouble(i -> i + 0.5).toArray();
        last = values[elements - 1];
        buffer = Unpooled.directBuffer(Double.BYTES * elements + ROOM_FOR_THE_REST);
        Array array = Array.ofDoubles(values);
        reply = protocol == Protocol.CA ? new CaReply(buffer, array) : new PvaReply(buffer, array);
        reply.encode();
    }

    @Benchmark
    public int encode() {
        buffer.clear();
        reply.encode();
        return buffer.writerIndex();
    }

    @Benchmark
    public Object decode() {
        return reply.decode();
    }

    @TearDown
    public void checkRoundTrip() {
        reply.decode();
        double decoded = reply.lastElement();
        buffer.release();
        WrongReply.check("the last element", decoded, last);
    }
}
