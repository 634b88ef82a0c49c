package io.kicker.ioc.internal.loading.dbfile;

/** The rules for the names of records and aliases. */
public final class RecordNames {
    private RecordNames() {}

    /** Gives back a name that is allowed, and throws {@link IllegalArgumentException} for any other. */
    public static String check(String name) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("the name is empty");
        }
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == ' ' || c == '"' || c == '\'' || c == '.' || c == '$') {
                throw new IllegalArgumentException(
                        "a name cannot hold '" + c + "', as \"" + CEscapes.escape(name) + "\" does");
            }
        }
        return name;
    }

    /** Whether an allowed name could be taken for an option or for JSON, or cannot be typed. */
    static boolean isDoubtful(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) < ' ') {
                return true;
            }
        }
        return "-+[{".indexOf(name.charAt(0)) >= 0;
    }
}
