package io.kicker.system.fuzz;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.query.Query;
import io.kicker.text.Glob;
import java.util.ArrayList;
import java.util.List;

/** A query of the finder, put to a few items; and the same text as a glob of the shell. */
final class QueryTarget implements Target {
    private static final List<Item> ITEMS = List.of(
            new Item("SR:C01:BPM", "ada", Label.property("s", "1.5e3"), Label.tag("spare")),
            new Item("a".repeat(500), "bo", Label.property("s", "é\uD83D\uDE00*"), Label.property("type", "BPM")));

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "SR:*|a?a* type=BPM,quad;\\* ~tag!=spare s!=* \"t y!=a b\"",
                "~name=*a*a*b ~sort=-s,owner,name ~from=1 ~size=20 ~show=s* ~track_total_hits=true",
                "~search_after=SR ~tag=sp?re ~name!=x s>=-1.5 s<1e3");
    }

    @Override
    public boolean accept(byte[] input) {
        String text = Target.text(input);
        var unused =
                Refusals.attempt(input, () -> Glob.matches(text, ITEMS.get(1).name()));
        try {
            Query query = Query.parse(text);
            ITEMS.forEach(item -> query.conditions().forEach(condition -> condition.test(item)));
            query.order().sort(new ArrayList<>(ITEMS), List.of(LabelKey.property("s")), LabelKey.property("s")::equals);
            return true;
        } catch (FinderException refused) {
            Refusals.requireClear(input, refused.getMessage());
            return false;
        }
    }
}
