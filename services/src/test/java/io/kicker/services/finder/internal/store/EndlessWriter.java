package io.kicker.services.finder.internal.store;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import java.util.List;
import java.util.stream.IntStream;

/** Writes until it is killed, and says when each request is half made and when it is acknowledged. */
final class EndlessWriter {
    static final String MIDWAY = "midway";
    static final String DONE = "done";
    static final int ITEMS = 600;

    private EndlessWriter() {}

    public static void main(String[] args) {
        try (Store store = Store.open(args[0])) {
            for (int request = 0; !System.out.checkError(); request++) {
                Label label = Label.property("request", Integer.toString(request));
                List<Item> items = IntStream.range(0, ITEMS)
                        .mapToObj(i -> new Item(label.value() + ":" + i, "o", label))
                        .toList();
                store.change(transaction -> {
                    StoreContract.put(transaction, items.subList(0, ITEMS / 2));
                    transaction.flush();
                    System.out.println(MIDWAY);
                    StoreContract.put(transaction, items.subList(ITEMS / 2, ITEMS));
                });
                System.out.println(DONE);
            }
        }
    }
}
