package io.kicker.ioc.internal.serving.access;

import io.kicker.channel.Caller;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the verdicts of open channels up to date, so that an operation has only to look at one. A client's channels in
 * one ASG share a {@link CachedVerdict}, so a reload judges clients and not channels.
 *
 * <p>Its lock is taken under records' locks. So it takes no other, and calls listeners only once it has let go.
 */
final class VerdictCache {
    private final Map<AccessQuery, CachedVerdict> byQuery = new HashMap<>();
    /** The newest of each record's channels, from which the others are linked. */
    private final IdentityHashMap<RecordView, GuardedField> newest = new IdentityHashMap<>();

    private final Set<GuardedChannel> others = Collections.newSetFromMap(new IdentityHashMap<>());
    private volatile @Nullable AccessRules inForce;

    /** A client opens its channels in a row, so most have the same query as the one before. */
    private @Nullable CachedVerdict latest;

    boolean hasRules() {
        return inForce != null;
    }

    /** Looks at the rules and their inputs while none of them changes. */
    synchronized <T> T withRules(Function<AccessRules, T> reader) {
        return reader.apply(rules());
    }

    /** How many channels are open on each query. */
    synchronized Map<AccessQuery, Integer> countChannels() {
        Map<AccessQuery, Integer> counts = new HashMap<>();
        byQuery.forEach((query, cached) -> counts.put(query, cached.size()));
        return counts;
    }

    private AccessRules rules() {
        return Objects.requireNonNull(inForce);
    }

    synchronized void add(GuardedChannel channel) {
        if (channel instanceof GuardedField field) {
            field.older = newest.get(field.record());
            newest.put(field.record(), field);
            if (field.older != null) {
                field.older.newer = field;
            }
        } else {
            others.add(channel);
        }
        assign(channel);
    }

    synchronized void remove(GuardedChannel channel) {
        if (channel.cached == null) {
            return;
        }
        leave(channel);
        if (channel instanceof GuardedField field) {
            unlink(field);
        } else {
            others.remove(channel);
        }
        // Nothing would keep its verdict up to date.
        channel.cached = null;
    }

    private void unlink(GuardedField field) {
        if (field.older != null) {
            field.older.newer = field.newer;
        }
        if (field.newer != null) {
            field.newer.older = field.older;
        } else {
            newest.compute(field.record(), (record, self) -> field.older);
        }
        field.older = null;
        field.newer = null;
    }

    void install(AccessRules next) {
        List<GuardedChannel> changed = new ArrayList<>();
        synchronized (this) {
            next.calculateAll();
            inForce = next;
            // These move first, so that none is judged by the new rules of a group that it is no longer in.
            others.forEach(channel -> reassign(channel, changed));
            recalculate(changed);
        }
        changed.forEach(GuardedChannel::notifyRightsChanged);
    }

    /** Follows a put to a record's ASG field. */
    void regroup(RecordView record) {
        List<GuardedChannel> changed = new ArrayList<>();
        synchronized (this) {
            for (GuardedField field = newest.get(record); field != null; field = field.older) {
                reassign(field, changed);
            }
        }
        changed.forEach(GuardedChannel::notifyRightsChanged);
    }

    void setInput(AccessInput input, double value, boolean good) {
        List<GuardedChannel> changed;
        synchronized (this) {
            input.value = value;
            input.good = good;
            if (inForce == null || !inForce.calculate(input)) {
                return;
            }
            changed = new ArrayList<>();
            recalculate(changed);
        }
        changed.forEach(GuardedChannel::notifyRightsChanged);
    }

    private void recalculate(List<GuardedChannel> changed) {
        for (CachedVerdict cached : byQuery.values()) {
            Verdict before = cached.verdict;
            cached.verdict = rules().judge(cached.query);
            if (cached.verdict.rights != before.rights) {
                cached.addChannelsTo(changed);
            }
        }
    }

    private void reassign(GuardedChannel channel, List<GuardedChannel> changed) {
        Verdict before = channel.verdict();
        assign(channel);
        if (channel.verdict().rights != before.rights) {
            changed.add(channel);
        }
    }

    private void assign(GuardedChannel channel) {
        CachedVerdict cached = verdictFor(channel.caller, channel.group(rules()), channel.level());
        if (!cached.equals(channel.cached)) {
            leave(channel);
            cached.add(channel);
            channel.cached = cached;
        }
    }

    private CachedVerdict verdictFor(Caller caller, String group, int level) {
        if (latest == null || latest.size() == 0 || !latest.query.is(caller, group, level)) {
            var query = new AccessQuery(caller.user(), caller.address(), group, level);
            latest = byQuery.computeIfAbsent(query, asked -> new CachedVerdict(asked, rules().judge(asked)));
        }
        return latest;
    }

    private void leave(GuardedChannel channel) {
        CachedVerdict cached = channel.cached;
        if (cached != null) {
            cached.remove(channel);
            if (cached.size() == 0) {
                byQuery.remove(cached.query);
            }
        }
    }
}
