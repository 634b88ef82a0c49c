package io.kicker.services.gather.shared;

import io.kicker.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A file of members, one or more to a line, as it was typed, pasted or saved by a spreadsheet. */
public final class MemberList {
    /** A comment, the fence around what was pasted from a chat or a wiki, or Excel's hint of its separator. */
    private static final Pattern NO_MEMBERS = Pattern.compile("(?:^|\\s)#|^```|^sep=.?$");

    private static final Pattern PASTED_BLANK = Pattern.compile("[\\u00A0\\u200B\\uFEFF]");
    private static final Set<String> HEADINGS = Set.of("pv", "pvs", "name", "channel");

    private MemberList() {}

    /** The members in order. A fault is an {@link IllegalArgumentException} that gives its line. */
    public static List<String> parse(String text) {
        var members = new ArrayList<String>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = PASTED_BLANK.matcher(lines.get(i)).replaceAll(" ");
            boolean first = members.isEmpty();
            try {
                for (String word : GatherNames.split(NO_MEMBERS.split(line, 2)[0])) {
                    members.add(member(word, first));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return members;
    }

    private static String member(String word, boolean inFirstLine) {
        boolean quoted = word.length() > 1 && word.startsWith("\"") && word.endsWith("\"");
        String name = quoted ? word.substring(1, word.length() - 1) : word;
        if (name.startsWith("\"") || name.endsWith("\"")) {
            throw new IllegalArgumentException(
                    Printable.quote(word) + " has half a pair of quotes; a PV's name holds no blank or comma");
        }
        if (inFirstLine && HEADINGS.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException(Printable.quote(name)
                    + " looks like a table's heading, but every word in the file is taken for a member;"
                    + " keep only the names, or write a PV of this name with ca:// or pva://");
        }
        return GatherNames.requireMember(name);
    }
}
