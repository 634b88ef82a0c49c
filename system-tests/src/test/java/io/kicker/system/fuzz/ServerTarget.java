package io.kicker.system.fuzz;

import io.kicker.channel.Protocol;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a client sends to a server over TCP, as a {@link Conversation}. It reaches real records. */
final class ServerTarget implements Target {
    private final Protocol protocol;

    ServerTarget(Protocol protocol) {
        this.protocol = protocol;
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (String name : MemoryIoc.NAMES) {
            seeds.add(new Conversation(protocol, name).requests());
        }
        seeds.addAll(protocol == Protocol.CA ? CaSeeds.toServer() : PvaSeeds.toServer());
        return seeds;
    }

    @Override
    public boolean accept(byte[] input) {
        try (var ioc = new MemoryIoc()) {
            MemorySocket socket = ioc.accept(protocol);
            Conversation.play(input, socket, ioc.transport(), protocol);
            ioc.advance(Duration.ofSeconds(1));
            Refusals.requireClear(input, "replies: " + Target.text(socket.sent()));
            return socket.isOpen();
        }
    }

    /** As {@link PvaTypesTarget#allowance}. */
    @Override
    public long allowance() {
        return protocol == Protocol.PVA ? 128 << 20 : Target.super.allowance();
    }
}
