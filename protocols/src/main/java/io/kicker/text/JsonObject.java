package io.kicker.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed JSON object that remembers where it began. As a map, it has the last value of a repeated key. */
public final class JsonObject extends LinkedHashMap<String, @Nullable Object> {
    private static final long serialVersionUID = 1L;

    /** A key and its value, and the line of the key. */
    public record Member(String key, @Nullable Object value, int line) {}

    private final transient List<Member> members = new ArrayList<>();
    private final int line;
    private final int column;

    JsonObject(int line, int column) {
        this.line = line;
        this.column = column;
    }

    void add(Member member) {
        members.add(member);
        put(member.key(), member.value());
    }

    /** The members as they were written, with each repeat of a key. */
    public List<Member> members() {
        return Collections.unmodifiableList(members);
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
