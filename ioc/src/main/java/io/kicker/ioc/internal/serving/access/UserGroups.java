package io.kicker.ioc.internal.serving.access;

import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.serving.access.acf.Acf.Name;
import io.kicker.text.Printable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the users that UAGs name, where {@code role/NAME} stands for the members of a group of this host's. */
final class UserGroups {
    private static final String ROLE = "role/";

    private UserGroups() {}

    /** @param accounts the directory of the system's group and passwd files */
    static Map<String, Set<String>> resolve(Map<String, List<Name>> groups, Path accounts, Faults faults) {
        Map<String, Set<String>> roles = new HashMap<>();
        Map<String, Set<String>> resolved = new HashMap<>();
        groups.forEach((group, members) -> {
            Set<String> users = new HashSet<>();
            for (Name name : members) {
                if (name.text().startsWith(ROLE)) {
                    users.addAll(roles.computeIfAbsent(name.text(), role -> holders(name, accounts, faults)));
                } else {
                    users.add(name.text());
                }
            }
            resolved.put(group, users);
        });
        return resolved;
    }

    private static Set<String> holders(Name role, Path accounts, Faults faults) {
        String problem = "is not in " + accounts.resolve("group");
        try {
            for (String[] group : rows(accounts.resolve("group"))) {
                if (role.text().equals(ROLE + group[0])) {
                    Set<String> users = new HashSet<>(List.of(group[3].split(",", -1)));
                    rows(accounts.resolve("passwd")).stream()
                            .filter(user -> user[3].equals(group[2]))
                            .forEach(user -> users.add(user[0]));
                    users.remove("");
                    return users;
                }
            }
        } catch (IOException e) {
            problem = "cannot be looked up in " + accounts + " (" + LineReader.reason(e) + ")";
        }
        faults.warning(role.location(), Printable.quote(role.text()) + " " + problem + ", so it matches nobody");
        return Set.of();
    }

    private static List<String[]> rows(Path file) throws IOException {
        // A stray byte in somebody's full name must not hide the rest.
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.split(":", -1))
                .filter(columns -> columns.length >= 4)
                .toList();
    }
}
