package io.kicker.services.gather.shared;

import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.List;

/** The names of gathers and of their members. */
public final class GatherNames {
    private static final int LONGEST_NAME = 200;
    private static final int LONGEST_MEMBER = 1000;
    private static final int MOST_LISTED = 100;

    private GatherNames() {}

    public static String requireServable(String name) {
        if (name.isEmpty()
                || name.length() > LONGEST_NAME
                || name.contains("://")
                || name.chars().anyMatch(c -> c <= ' ' || ".,\"'$".indexOf(c) >= 0)) {
            throw new IllegalArgumentException(Printable.quote(name) + " cannot be served: a name has 1 to "
                    + LONGEST_NAME + " characters, and no blank, dot, comma, quote or $");
        }
        return name;
    }

    public static String requireMember(String member) {
        String name = withoutProtocol(member);
        if (name.isBlank() || name.length() > LONGEST_MEMBER || name.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(Printable.quote(member) + " is not a PV's name");
        }
        return member;
    }

    public static String withoutProtocol(String member) {
        if (member.startsWith("ca://")) {
            return member.substring("ca://".length());
        }
        return member.startsWith("pva://") ? member.substring("pva://".length()) : member;
    }

    /** Splits a list at commas and blanks, but not at those inside a filter's brackets. */
    public static List<String> split(String list) {
        var names = new ArrayList<String>();
        int start = 0;
        int depth = 0;
        boolean pastDot = false;
        for (int i = 0; i <= list.length(); i++) {
            char c = i < list.length() ? list.charAt(i) : '\n';
            if (c == '\n' || (depth == 0 && (c == ',' || Character.isWhitespace(c)))) {
                if (i > start) {
                    names.add(list.substring(start, i));
                }
                start = i + 1;
                depth = 0;
                pastDot = false;
            } else if (c == '.') {
                pastDot = true;
            } else if (pastDot && (c == '{' || c == '[')) {
                depth++;
            } else if (depth > 0 && (c == '}' || c == ']')) {
                depth--;
            }
        }
        return names;
    }

    /** A list for a message, which says how many it leaves out. */
    public static String some(List<String> items) {
        String listed = String.join(", ", items.subList(0, Math.min(MOST_LISTED, items.size())));
        return items.size() > MOST_LISTED ? listed + " and " + (items.size() - MOST_LISTED) + " more" : listed;
    }
}
