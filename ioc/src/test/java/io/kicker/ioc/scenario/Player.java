package io.kicker.ioc.scenario;

import io.kicker.channel.Protocol;
import io.kicker.ioc.scenario.Scenario.Move;
import io.kicker.ioc.scenario.Scenario.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;

/** Makes a scenario's moves against an IOC's servers, in the same way for Base and for Kicker. */
final class Player {
    private static final Duration STEP = Duration.ofMillis(10);
    private static final int MOST_STEPS = 500;

    private final ScenarioIoc ioc;
    private final String prefix;
    private final BlockingClient ca;
    private final BlockingClient pva;
    private final List<Ongoing> watches = new ArrayList<>();
    private final List<Ongoing> started = new ArrayList<>();

    private record Ongoing(String name, Queue<Object> answers) {
        Reply outcome() {
            return new Reply(name, Objects.requireNonNullElse(answers.peek(), Answers.PENDING));
        }
    }

    private Player(ScenarioIoc ioc, String prefix, BlockingClient ca, BlockingClient pva) {
        this.ioc = ioc;
        this.prefix = prefix;
        this.ca = ca;
        this.pva = pva;
    }

    /** The replies to each move. A put that succeeds gives none. */
    static List<List<Reply>> play(Scenario scenario, ScenarioIoc ioc) throws IOException, InterruptedException {
        try (var ca = new CaBlockingClient(ioc.port(Protocol.CA));
                var pva = new PvaBlockingClient(ioc.port(Protocol.PVA))) {
            var player = new Player(ioc, scenario.prefix(), ca, pva);
            var replies = new ArrayList<List<Reply>>();
            for (Move move : scenario.moves()) {
                replies.add(player.perform(move));
            }
            return replies;
        }
    }

    private List<Reply> perform(Move move) throws IOException, InterruptedException {
        var replies = new ArrayList<Reply>();
        switch (move.verb()) {
            case "wait" -> pass(Duration.parse("PT" + move.names().get(0) + "S"));
            case "updates" -> {
                pass(Duration.ZERO);
                for (Ongoing watch : watches) {
                    watch.answers().forEach(update -> replies.add(new Reply(watch.name(), update)));
                    watch.answers().clear();
                }
            }
            case "pending" -> started.forEach(put -> replies.add(put.outcome()));
            case "finish" -> {
                for (Ongoing put : started) {
                    replies.add(finish(put));
                }
                started.clear();
            }
            default -> {
                for (String name : move.names()) {
                    Object answer = ask(move, name);
                    if (!answer.equals(Answers.OK)) {
                        replies.add(new Reply(name, answer));
                    }
                }
            }
        }
        return replies;
    }

    private Object ask(Move move, String name) throws IOException, InterruptedException {
        BlockingClient client = move.protocol() == Protocol.CA ? ca : pva;
        if (!client.open(prefix + name)) {
            return Answers.NOT_FOUND;
        }
        return switch (move.verb()) {
            case "get", "info", "type" -> client.read(prefix + name, move);
            case "watch" -> {
                Queue<Object> updates = client.watch(prefix + name, move);
                watches.add(new Ongoing(name, updates));
                yield client.await(updates);
            }
            case "put", "write" ->
                finish(new Ongoing(name, client.put(prefix + name, move))).answer();
            case "start" -> {
                started.add(new Ongoing(name, client.put(prefix + name, move)));
                pass(Duration.ZERO);
                yield Answers.OK;
            }
            default -> throw new IllegalArgumentException("line " + move.line() + ": there is no move " + move.verb());
        };
    }

    private Reply finish(Ongoing put) throws IOException, InterruptedException {
        pass(Duration.ZERO);
        for (int i = 0; i < MOST_STEPS && put.answers().isEmpty(); i++) {
            pass(STEP);
        }
        return put.outcome();
    }

    private void pass(Duration time) throws IOException, InterruptedException {
        ioc.pass(time);
        // A server's loop may answer one request before it runs the tasks that other threads have given it.
        for (int i = 0; i < 2; i++) {
            ca.catchUp();
            pva.catchUp();
        }
    }
}
