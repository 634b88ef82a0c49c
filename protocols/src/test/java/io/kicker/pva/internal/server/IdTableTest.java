package io.kicker.pva.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IdTableTest {
    @Property(seed = "1", tries = 50)
    void behavesAsAMapDoes(@ForAll long seed) {
        var random = new Random(seed);
        var table = new IdTable<Integer>();
        var model = new HashMap<Integer, Integer>();
        for (int step = 0; step < 2000; step++) {
            int id = random.nextInt(-100, 100);
            if (random.nextBoolean()) {
                table.put(id, step);
                model.put(id, step);
            } else {
                table.remove(id);
                model.remove(id);
            }
        }

        assertThat(table.size()).isEqualTo(model.size());
        IntStream.range(-100, 100).forEach(id -> assertThat(table.get(id)).isEqualTo(model.get(id)));
    }
}
