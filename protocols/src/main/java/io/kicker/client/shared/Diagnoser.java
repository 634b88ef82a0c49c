package io.kicker.client.shared;

import io.kicker.ca.internal.client.CaClient;
import io.kicker.channel.Failure;
import io.kicker.channel.Protocol;
import io.kicker.client.internal.ChannelName;
import io.kicker.client.internal.ChannelSet;
import io.kicker.client.internal.ChannelType;
import io.kicker.client.internal.ClientContext;
import io.kicker.client.internal.OperationKind;
import io.kicker.client.internal.OperationOptions;
import io.kicker.client.internal.SearchReply;
import io.kicker.client.shared.Diagnosis.Server;
import io.kicker.client.shared.Diagnosis.Trial;
import io.kicker.network.Network;
import io.kicker.network.shared.Addresses;
import io.kicker.pva.internal.client.PvaClient;
import io.kicker.pvdata.Request;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one {@link Diagnosis}, with a client of its own. */
final class Diagnoser implements AutoCloseable {
    /** After the first answer, others who have the name get this long. */
    private static final Duration FOR_DUPLICATES = Duration.ofSeconds(1);

    private static final Duration BEFORE_WIDENING = Duration.ofSeconds(1);
    private static final long POLL_MILLIS = 10;

    private final ChannelName pv;
    private final Network network;
    private final Duration timeout;
    private final ClientContext context;

    Diagnoser(String name, Network network, String user, Duration timeout) {
        pv = ChannelName.parse(name);
        String fault = pv.fault();
        if (fault != null) {
            throw new IllegalArgumentException(fault);
        }
        this.network = network;
        this.timeout = timeout;
        context = new ClientContext(
                network,
                user,
                (owner, protocol) -> protocol == Protocol.CA ? new CaClient(owner) : new PvaClient(owner));
    }

    Diagnosis run() throws InterruptedException {
        List<SearchSurvey> surveys = Stream.of(Protocol.CA, Protocol.PVA)
                .filter(protocol -> pv.protocol() == null || pv.protocol() == protocol)
                .map(protocol -> new SearchSurvey(context, protocol, pv.name()))
                .toList();
        Duration first = Collections.min(List.of(BEFORE_WIDENING, timeout.dividedBy(2)));
        if (!awaitAnswer(surveys, first)) {
            surveys.forEach(SearchSurvey::widen);
            Duration rest = timeout.minus(first);
            // Even for a name of Channel Access, since most IOCs speak both.
            CompletableFuture<List<InetSocketAddress>> bystanders = context.discover(rest);
            if (!awaitAnswer(surveys, rest)) {
                return report(surveys, bystanders.join());
            }
        }
        TimeUnit.NANOSECONDS.sleep(
                Collections.min(List.of(FOR_DUPLICATES, timeout)).toNanos());
        return report(surveys, List.of());
    }

    private static boolean awaitAnswer(List<SearchSurvey> surveys, Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        while (surveys.stream().allMatch(survey -> survey.answers().isEmpty())) {
            if (System.nanoTime() - start >= limit.toNanos()) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        return true;
    }

    private Diagnosis report(List<SearchSurvey> surveys, List<InetSocketAddress> bystanders) {
        // All are tried at once, so that servers that hang cost one time-out between them.
        List<List<CompletableFuture<Server>>> visits =
                surveys.stream().map(this::visitAll).toList();
        var trials = new ArrayList<Trial>();
        for (int i = 0; i < surveys.size(); i++) {
            List<Server> servers =
                    visits.get(i).stream().map(CompletableFuture::join).toList();
            trials.add(surveys.get(i).report(servers));
        }
        return new Diagnosis(pv.name(), context.user(), network, trials, bystanders);
    }

    private List<CompletableFuture<Server>> visitAll(SearchSurvey survey) {
        List<SearchReply> answers = survey.answers();
        var visits = new ArrayList<CompletableFuture<Server>>();
        for (SearchReply answer : answers) {
            InetSocketAddress sameAs = answers.subList(0, visits.size()).stream()
                    .filter(earlier -> earlier.isSameServer(answer, Addresses::isOwn))
                    .map(SearchReply::server)
                    .findFirst()
                    .orElse(null);
            visits.add(visit(survey.protocol(), answer.server(), sameAs));
        }
        return visits;
    }

    private CompletableFuture<Server> visit(
            Protocol protocol, InetSocketAddress address, @Nullable InetSocketAddress sameAs) {
        ChannelSet channelSet = context.acquireAll(List.of(new ChannelName(pv.name(), protocol, address)));
        return run(channelSet, OperationKind.CONNECT).thenCompose(connection -> {
            if (connection instanceof Failure failure) {
                return CompletableFuture.completedFuture(new Server(address, sameAs, false, null, failure.text()));
            }
            return run(channelSet, OperationKind.INFO)
                    .thenCombine(
                            run(channelSet, OperationKind.GET),
                            (info, value) -> new Server(
                                    address,
                                    sameAs,
                                    true,
                                    info instanceof ChannelType shape && shape.rightsStated()
                                            ? shape.endpoint().rights()
                                            : null,
                                    value instanceof Failure failure ? failure.text() : null));
        });
    }

    private CompletableFuture<Object> run(ChannelSet channelSet, OperationKind action) {
        return channelSet
                .run(action, new OperationOptions(Request.DEFAULT, timeout, false, true), null, false)
                .thenApply(outcomes -> outcomes[0]);
    }

    @Override
    public void close() {
        context.close();
    }
}
