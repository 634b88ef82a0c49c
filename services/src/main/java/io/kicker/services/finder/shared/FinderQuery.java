package io.kicker.services.finder.shared;

import io.kicker.client.Client;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.services.finder.internal.query.Term;
import io.kicker.services.finder.internal.rpc.ItemsTable;
import io.kicker.services.finder.internal.rpc.QueryChannel;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.store.TermCheck;
import java.util.List;
import java.util.Map;

/** The terms of a query, which can be put to a running finder or to a {@link FinderStore}. */
public final class FinderQuery {
    public static final String CHANNEL = QueryChannel.NAME;

    private final Query parsed;
    private final List<Term> typed;
    private final List<String> terms;

    /** @throws IllegalArgumentException if a term is wrong */
    public FinderQuery(List<String> terms) {
        if (terms.contains("")) {
            throw new IllegalArgumentException("a term is empty");
        }
        this.terms = terms;
        try {
            typed = terms.stream().map(Term::of).toList();
            parsed = Query.of(typed, Map.of(), Settings.ofProcess());
        } catch (FinderException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    long count(Store store) {
        return store.read(view -> new TermCheck(view, typed, store.settings()).count(parsed));
    }

    FoundItems find(Store store) {
        return new FoundItems(store.read(view -> new TermCheck(view, typed, store.settings()).find(parsed)));
    }

    public long count(Client client) {
        return call(client, true, false).getArray("value.count").getLong(0);
    }

    public FoundItems find(Client client, boolean withOwners) {
        return new FoundItems(ItemsTable.toListing(call(client, false, withOwners)));
    }

    private Structure call(Client client, boolean count, boolean owners) {
        return client.call(
                "pva://" + CHANNEL,
                Map.of("_query", Array.of(ScalarType.STRING, terms), "_count", count, "_owners", owners));
    }
}
