package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** What each IOC last wrote about its records. It distinguishes the IOC's labels from those that users added. */
record ListedTable(Sql sql, Definitions definitions) {
    List<Item> read(String ioc) {
        var decoder = new ItemDecoder(definitions, Sql.BATCH);
        sql.select(
                "SELECT body FROM kicker_finder_listed WHERE ioc = ?",
                List.of(ioc),
                row -> decoder.add(row.getBytes(1)));
        return decoder.items();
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
