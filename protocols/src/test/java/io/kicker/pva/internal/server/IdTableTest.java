package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IdTableTest {
    private static final class Item extends IdTable.Entry {
        Item(int id) {
            super(id);
        }
    }

    @Property(seed = "1", tries = 50)
    void behavesAsAMapDoes(@ForAll long seed) {
        var random = new Random(seed);
        var table = new IdTable<Item>();
        var model = new HashMap<Integer, Item>();
        for (int step = 0; step < 2000; step++) {
            int id = random.nextInt(-100, 100) * 37;
            Item present = model.remove(id);
            if (present == null) {
                table.add(model.computeIfAbsent(id, Item::new));
            } else {
                table.remove(present);
            }
        }

        assertThat(table.size()).isEqualTo(model.size());
        IntStream.range(-3700, 3700).forEach(id -> assertThat(table.get(id)).isEqualTo(model.get(id)));
    }
}
