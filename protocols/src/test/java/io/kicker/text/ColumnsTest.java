package io.kicker.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    @Test
    void cellsLineUpAndARowMayBeShort() {
        assertThat(Columns.align(List.of(List.of("name", "x", "note"), List.of("a", "1.25"), List.of("", "", "b"))))
                .containsExactly("name  x     note", "a     1.25", "            b");
    }

    @Test
    void aLongCellShiftsOnlyItsOwnRowAndFiguresGoRight() {
        assertThat(Columns.align(List.of(List.of("a", "1"), List.of("longest", "100")), 3, column -> column == 1))
                .containsExactly("a      1", "longest  100");
    }
}
