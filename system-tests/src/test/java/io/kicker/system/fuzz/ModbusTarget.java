package io.kicker.system.fuzz;

import io.kicker.drivers.modbus.internal.frame.FunctionCode;
import io.kicker.drivers.modbus.internal.frame.LinkType;
import io.kicker.drivers.modbus.internal.frame.ModbusRequest;
import io.kicker.drivers.modbus.internal.frame.ReplyException;
import io.kicker.drivers.modbus.internal.frame.SimulatedPlc;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A PLC's bytes, after three that choose the link type, the function and the count. They are cut into frames, and are also
 * put into a sound frame, so that a checksum does not hide what lies behind it. The simulated PLC takes them as a request.
 */
final class ModbusTarget implements Target {
    private static final int CHOICES = 3;
    private static final List<LinkType> LINKS = List.of(LinkType.values());
    private static final List<FunctionCode> FUNCTIONS = List.of(FunctionCode.values());

    @Override
    public List<byte[]> seeds() {
        var seeds = new ArrayList<byte[]>();
        for (int i = 0; i < LINKS.size() * FUNCTIONS.size(); i++) {
            byte[] choices = {(byte) (i % LINKS.size()), (byte) (i / LINKS.size()), 9};
            LinkType link = LINKS.get(choices[0]);
            byte[] reply = new SimulatedPlc()
                    .reply(link, link.frame(1, requestOf(choices).encode(1)));
            byte[] end = link == LinkType.ASCII ? new byte[] {'\r', '\n'} : new byte[0];
            seeds.add(ByteBufUtil.getBytes(Unpooled.wrappedBuffer(choices, reply, end)));
        }
        return seeds;
    }

    private static ModbusRequest requestOf(byte[] input) {
        FunctionCode function = FUNCTIONS.get(Math.floorMod(input[1], FUNCTIONS.size()));
        int count = 1 + Math.floorMod(input[2], 123);
        return function.writes()
                ? ModbusRequest.write(function, 3, new int[count])
                : ModbusRequest.read(function, 3, count);
    }

    @Override
    public boolean accept(byte[] input) {
        if (input.length <= CHOICES) {
            return false;
        }
        LinkType link = LINKS.get(Math.floorMod(input[0], LINKS.size()));
        ModbusRequest request = requestOf(input);
        byte[] bytes = Arrays.copyOfRange(input, CHOICES, input.length);
        byte[] framed = link.frame(1, Arrays.copyOf(bytes, Math.min(bytes.length, 258)));
        var plc = new SimulatedPlc();
        plc.reply(link, bytes);
        plc.reply(link, framed);
        decodes(link, request, Unpooled.wrappedBuffer(framed));

        ByteBuf rest = Unpooled.wrappedBuffer(bytes);
        int length = link.length(rest, 0);
        if (length < 0 && bytes.length >= LinkType.LONGEST_FRAME) {
            throw new AssertionError("a frame has no end");
        }
        return length > 0 && decodes(link, request, rest.readSlice(length));
    }

    private static boolean decodes(LinkType link, ModbusRequest request, ByteBuf frame) {
        try {
            int[] words = request.decode(link.unframe(frame).skipBytes(1));
            if (words.length != (request.function().writes() ? 0 : request.count())) {
                throw new AssertionError(words.length + " words answer " + request);
            }
            return true;
        } catch (ReplyException refused) {
            return false;
        }
    }
}
