package io.kicker.services.console.internal;

import io.kicker.ioc.service.RecordExplanation;
import io.kicker.ioc.service.RecordExplanation.Item;
import io.kicker.ioc.service.RecordExplanation.Kind;
import io.kicker.ioc.service.ServiceContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Explains records to visitors, less all that rests on a record which the visitor may not read. */
final class ExplanationReport {
    private static final int MOST_FACTS = 50;
    private static final long PATIENCE_SECONDS = 2;
    private static final long SHORTEST_PAUSE_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;

    /** An explanation looks at every record, so a card pauses for this many times as long as one takes. */
    private static final int PAUSE_FACTOR = 25;

    private static final Item PUTS_ALONE = new Item(Kind.NEVER, "", "puts alone");

    private final ServiceContext context;
    private final Semaphore oneAtATime = new Semaphore(1, true);
    private long lastMillis;

    /** @param served whether {@code other} is a PV of this IOC, which can be opened */
    private record Fact(String text, String other, boolean served) {}

    private record Facts(List<Fact> facts, boolean more) {}

    ExplanationReport(ServiceContext context) {
        this.context = context;
    }

    /** An empty object unless the name is that of a record, or of its field. Nothing if the IOC is too busy to say. */
    Optional<Map<String, Object>> explain(BrowserUser visitor, String name) throws InterruptedException {
        String record = name.split("\\.", 2)[0];
        if (context.status().fields(record).isEmpty() || isBarred(visitor, record)) {
            return Optional.of(Map.of());
        } else if (!oneAtATime.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
            return Optional.empty();
        }
        try {
            long start = System.nanoTime();
            Map<String, Object> answer =
                    context.explain(record).map(why -> describe(visitor, why)).orElseGet(Json::object);
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            // One slow answer, such as the first, says nothing of the IOC's size.
            long pause = PAUSE_FACTOR * Math.min(millis, lastMillis);
            lastMillis = millis;
            answer.put("again", Math.min(Math.max(pause, SHORTEST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS));
            return Optional.of(answer);
        } finally {
            oneAtATime.release();
        }
    }

    private Map<String, Object> describe(BrowserUser visitor, RecordExplanation why) {
        // A record that waits for a put, as a setpoint and its readback do, is not held back.
        List<Item> holds =
                why.holds().stream().filter(hold -> hold.kind() != Kind.NEVER).toList();
        boolean putsAlone =
                why.processedBy().isEmpty() && holds.size() < why.holds().size();
        return Json.object(
                "name", why.name(),
                "severity", why.alarm().severity(),
                "alarmCauses", facts(visitor, why.alarmCauses()),
                "processedBy", facts(visitor, putsAlone ? List.of(PUTS_ALONE) : why.processedBy()),
                "holds", facts(visitor, holds),
                "inputs", facts(visitor, why.inputs()),
                "feeds", facts(visitor, why.feeds()),
                "guarded", context.hasAccessRules());
    }

    private static Facts facts(BrowserUser visitor, List<Item> items) {
        List<Fact> facts = items.stream()
                .flatMap(item -> told(visitor, item))
                .limit(MOST_FACTS + 1)
                .toList();
        return new Facts(facts.subList(0, Math.min(MOST_FACTS, facts.size())), facts.size() > MOST_FACTS);
    }

    /** Of a link that is reached through a barred record, only its near end is told. */
    private static Stream<Fact> told(BrowserUser visitor, Item item) {
        String other = item.other();
        boolean whole = item.beyond().stream().noneMatch(name -> isBarred(visitor, name));
        boolean link = item.kind() == Kind.LINK || item.kind() == Kind.EVENT;
        if (isBarred(visitor, other) || !(whole || link)) {
            return Stream.empty();
        }
        return Stream.of(new Fact(
                whole ? Excerpt.ofText(item.text()) : other,
                other,
                visitor.channels().has(other)));
    }

    /** Rules can grant a record's value alone, and the facts tell of settings such as SCAN too. */
    private static boolean isBarred(BrowserUser visitor, String name) {
        return !name.isEmpty() && (visitor.isBarredFrom(name) || visitor.isBarredFrom(name + ".SCAN"));
    }
}
