package io.kicker.bench.internal.clients.peer;

import io.kicker.bench.internal.clients.ClientReader;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.network.Network;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import org.epics.pva.PVASettings;
import org.epics.pva.client.PVAChannel;
import org.epics.pva.client.PVAClient;
import org.epics.pva.data.PVADouble;
import org.epics.pva.data.PVAStructure;
import org.jspecify.annotations.Nullable;

/** core-pva: a read for each channel, and then a wait for each. It has no way to keep a request for reuse. */
public final class CorePvaReader implements ClientReader {
    private @Nullable PVAClient client;
    private final List<PVAChannel> channels = new ArrayList<>();

    public CorePvaReader() {
        PVASettings.logger.setLevel(Level.SEVERE);
    }

    @Override
    public void connect(Network network, InetSocketAddress server, List<String> names) throws Exception {
        Map<String, String> variables = network.environment();
        PVASettings.EPICS_PVA_AUTO_ADDR_LIST = false;
        PVASettings.EPICS_PVA_ADDR_LIST = "";
        // core-pva catches its own UDP searches on this host, and forwards them in a form that PVXS ignores.
        PVASettings.EPICS_PVA_NAME_SERVERS = server.getHostString() + ":" + server.getPort();
        PVASettings.EPICS_PVA_BROADCAST_PORT =
                Integer.parseInt(variables.getOrDefault("EPICS_PVA_BROADCAST_PORT", "5076"));
        PVASettings.EPICS_PVA_ENABLE_IPV6 = false;
        client = new PVAClient();
        // One at a time: a channel made while a search is going out can miss it, and then waits for many seconds.
        for (String name : names) {
            PVAChannel channel = client.getChannel(name);
            channels.add(channel);
            await(channel.connect());
        }
    }

    @Override
    public void read(double[] into) throws ExecutionException, InterruptedException, TimeoutException {
        List<CompletableFuture<PVAStructure>> replies = channels.stream()
                .map(channel -> channel.read("field(value,alarm,timeStamp)"))
                .toList();
        for (int i = 0; i < into.length; i++) {
            PVADouble value = await(replies.get(i)).get("value");
            into[i] = value.get();
        }
    }

    private static <T> T await(CompletableFuture<T> future)
            throws ExecutionException, InterruptedException, TimeoutException {
        return future.get(Harness.TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    }

    @Override
    public void disconnect() {
        channels.forEach(PVAChannel::close);
        if (client != null) {
            client.close();
        }
    }
}
