package io.kicker.pvdata;

import static io.kicker.pvdata.ScalarType.DOUBLE;
import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StructureTest {
    private static final StructureType TYPE = StructureType.builder("")
            .add("value", DOUBLE)
            .add("alarm", Alarm.TYPE)
            .add("a.b", INT)
            .add("extra", AnyType.ANY)
            .build();

    @Test
    void offsetsRunDepthFirst() {
        assertThat(List.of("value", "alarm", "alarm.message", "a.b", "extra").stream()
                        .map(TYPE::offset))
                .containsExactly(1, 2, 5, 6, 7);
        assertThat(TYPE.span()).isEqualTo(8);
    }

    @Test
    void aChangeLeavesTheOriginalAndTheOtherFields() {
        Structure first = TYPE.defaultValue().with("alarm.message", "hot");
        Structure second = first.with("alarm", Map.of("severity", "2"));

        assertThat(first.getInt("alarm.severity")).isZero();
        assertThat(second.getStructure("alarm")).isEqualTo(Alarm.TYPE.create(2, 0, "hot"));
    }

    @Test
    void aPathMustNameAField() {
        for (String path : List.of("", "nothing", "value.x", "value.", "alarm.", "alarm.nothing", ".value")) {
            assertThat(TYPE.find(path)).as(path).isNull();
            assertThatIllegalArgumentException()
                    .as(path)
                    .isThrownBy(() -> TYPE.defaultValue().get(path));
        }
    }

    @Test
    void aBadValueNamesItsField() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TYPE.defaultValue().with("value", "warm"))
                .withMessage("value: \"warm\" is not a number");
    }

    @Test
    void anAnyGivesUpItsContent() {
        Structure inner = Alarm.NONE.toStructure();
        assertThat(TYPE.defaultValue().with("extra", 3).getDouble("extra")).isEqualTo(3);
        assertThat(Alarm.TYPE.convert(Any.of(inner))).isEqualTo(inner);
    }

    @Test
    void aUnionIsChosenByNameOrByType() {
        var union = new UnionType("", List.of(new Field("n", INT), new Field("s", STRING)));

        assertThat(union.convert("7").member()).isEqualTo("s");
        assertThat(union.convert(Map.of("n", "7")).value()).isEqualTo(7);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> union.convert(1.5))
                .withMessageContaining("[n, s]");
    }

    @Test
    void aMarkedStructureStandsForItsLeaves() {
        ChangeSet alarm = ChangeSet.of(TYPE, "alarm");

        assertThat(alarm.paths(TYPE)).containsExactly("alarm.severity", "alarm.status", "alarm.message");
        assertThat(alarm.touches(TYPE, "alarm.status")).isTrue();
        assertThat(alarm.touches(TYPE, "value")).isFalse();
        assertThat(alarm.or(ChangeSet.of(TYPE, "value")).toWords()).containsExactly(0b110);
        assertThat(ChangeSet.ALL.leaves(TYPE).and(ChangeSet.of(TYPE, "a.b")).paths(TYPE))
                .containsExactly("a.b");
    }

    @Property(seed = "4", tries = 200)
    void theChangesBetweenTwoStructuresTurnOneIntoTheOther(@ForAll long seed) {
        var data = new RandomData(seed);
        StructureType type = data.structureType(3);
        Structure before = data.structure(type);
        Structure after = data.structure(type);
        ChangeSet changes = ChangeSet.between(before, after);

        assertThat(before.with(after, changes)).isEqualTo(after);
        assertThat(before.with(after, ChangeSet.NONE)).isEqualTo(before);
        assertThat(ChangeSet.of(type, changes.paths(type).toArray(String[]::new)))
                .isEqualTo(changes);
    }
}
