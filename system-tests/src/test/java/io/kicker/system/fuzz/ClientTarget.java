package io.kicker.system.fuzz;

import io.kicker.channel.Protocol;
import java.util.ArrayList;
import java.util.List;

/** What a server sends to a client over TCP, as a {@link Conversation}. */
final class ClientTarget implements Target {
    private final Protocol protocol;

    ClientTarget(Protocol protocol) {
        this.protocol = protocol;
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (String name : MemoryIoc.NAMES) {
            if (protocol == Protocol.PVA || !name.equals("pair")) {
                seeds.add(new Conversation(protocol, name).replies());
            }
        }
        byte[] ending = protocol == Protocol.CA ? CaSeeds.toClient() : PvaSeeds.toClient();
        seeds.add(Encoded.joined(seeds.get(0), ending));
        return seeds;
    }

    @Override
    public boolean accept(byte[] input) {
        try (var client = new MemoryClient(protocol, "pv")) {
            Conversation.play(input, client.connect(), client.transport(), protocol);
            return client.finish() > 0;
        }
    }

    /** As {@link PvaTypesTarget#allowance}. */
    @Override
    public long allowance() {
        return protocol == Protocol.PVA ? 128 << 20 : Target.super.allowance();
    }
}
