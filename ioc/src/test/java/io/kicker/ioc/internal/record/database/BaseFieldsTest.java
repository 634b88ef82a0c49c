package io.kicker.ioc.internal.record.database;

import static io.kicker.ioc.internal.record.engine.FieldTrait.PROCESSES;
import static io.kicker.ioc.internal.record.engine.FieldTrait.PROPERTY;
import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Description.Kind;
import io.kicker.ioc.internal.record.engine.ArrayField;
import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.DbRecord;
import io.kicker.ioc.internal.record.engine.FieldTrait;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LongTextField;
import io.kicker.ioc.internal.record.engine.RecordField;
import io.kicker.ioc.internal.record.type.BaseTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BaseFieldsTest {
    @Test
    void eachTypeHasTheFieldsThatBaseGivesIt() throws IOException {
        Map<String, List<String>> table = new HashMap<>();
        Files.readString(Path.of("src/test/resources/base-fields.txt"))
                .replace("\n    ", " ")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> List.of(line.split(" ")))
                .forEach(words -> table.put(words.get(0), words.subList(1, words.size())));
        List<String> common = Objects.requireNonNull(table.remove("common"));
        assertThat(BaseTypes.NAMES).containsExactlyInAnyOrderElementsOf(table.keySet());
        table.forEach((type, own) -> {
            try (Rig rig = new Rig().start("record(" + type + ", r)")) {
                DbRecord record = rig.channel("r").address().record();
                assertThat(record.type().allFields().stream().map(field -> describe(record, field)))
                        .as(type)
                        .containsExactlyInAnyOrderElementsOf(Stream.of(List.of("RTYP:40"), common, own)
                                .flatMap(List::stream)
                                .toList());
            }
        });
    }

    private static String describe(DbRecord record, RecordField field) {
        String flags = (field.is(PROCESSES) ? "p" : "")
                + (field.is(READ_ONLY) ? "r" : "")
                + (field.is(PROPERTY) ? "m" : "")
                + ((field.is(FieldTrait.OPERATOR) ? 0 : 1) == 0 ? "0" : "");
        return field.name() + ":" + typeOf(record, field) + (flags.isEmpty() ? "" : ":" + flags);
    }

    /** Where each record settles the type for itself, the table says "any". */
    private static Object typeOf(DbRecord record, RecordField field) {
        if (field instanceof LinkField link) {
            return link.role().name().toLowerCase(Locale.ROOT);
        } else if (field instanceof ArrayField
                || field instanceof LongTextField
                || (field instanceof ChoiceField && field.kind(record) != Kind.ENUM)) {
            return "any";
        } else if (field.kind(record) == Kind.ENUM) {
            return "enum";
        }
        return field.textSize(record) > 0 ? field.textSize(record) : field.type(record);
    }
}
