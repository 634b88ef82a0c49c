package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** What each IOC last wrote about its records. It distinguishes the IOC's labels from those that users added. */
record ListedTable(Sql sql, Definitions definitions) {
    List<Item> read(String ioc) {
        var items = new ArrayList<Item>();
        sql.select("SELECT body FROM kicker_finder_listed WHERE ioc = ?", List.of(ioc), row -> {
            for (ByteBuffer in = ByteBuffer.wrap(row.getBytes(1)); in.hasRemaining(); ) {
                items.add(ItemCodec.decode(in, definitions));
            }
        });
        return items;
    }

    void write(String ioc, List<Item> items) {
        sql.execute("DELETE FROM kicker_finder_listed WHERE ioc = ?", ioc);
        int part = 0;
        for (List<Item> batch : Sql.batches(items)) {
            var body = new ByteArrayOutputStream();
            batch.forEach(item -> body.writeBytes(ItemCodec.encode(item, definitions)));
            sql.execute("INSERT INTO kicker_finder_listed VALUES (?,?,?)", ioc, part++, body.toByteArray());
        }
    }
}
