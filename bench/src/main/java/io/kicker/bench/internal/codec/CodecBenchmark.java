package io.kicker.bench.internal.codec;

import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.channel.Protocol;
import io.kicker.pvdata.Array;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What does it cost to encode or decode the reply to a get, with its alarm and time?
 *
 * <pre>java -jar benchmarks.jar CodecBenchmark -prof gc</pre>
 */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsPrepend = "-Dio.netty.leakDetection.level=disabled")
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class CodecBenchmark {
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
