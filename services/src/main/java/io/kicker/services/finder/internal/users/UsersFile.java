package io.kicker.services.finder.internal.users;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kicker.ioc.file.AtomicFile;
import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.ItemTexts;
import io.kicker.services.finder.shared.options.Role;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON file that lists the users, with their roles, groups and hashed passwords. */
public final class UsersFile {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

    record Account(User user, PasswordHash password) {}

    private UsersFile() {}

    /**
     * Adds a user, creating the file if need be.
     *
     * @return whether it took the place of one with the same name
     */
    public static boolean add(Path file, User user, String password) throws IOException {
        return add(file, user, password, PasswordHash.ROUNDS);
    }

    /** With fewer rounds, for tests. */
    public static boolean add(Path file, User user, String password, int rounds) throws IOException {
        check(user);
        if (password.isEmpty()) {
            throw FinderException.invalid("the password is empty");
        }
        var account = new Account(user, PasswordHash.of(password, rounds));
        try (var lock = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE)) {
            lock.lock();
            Map<String, Account> accounts =
                    Files.exists(file) && Files.size(file) > 0 ? read(file) : new LinkedHashMap<>();
            boolean replaced = accounts.put(user.name(), account) != null;
            AtomicFile.replacePrivateText(file, out -> out.write(toJson(accounts) + "\n"));
            return replaced;
        }
    }

    static Map<String, Account> read(Path file) throws IOException {
        try (var reader = TextFile.of(file).open()) {
            JsonNode root = JSON.readTree(reader);
            if (root.path("version").asInt() > VERSION) {
                throw FinderException.invalid("it comes from a newer Kicker; this one reads version " + VERSION);
            } else if (root.path("version").asInt() != VERSION
                    || !root.path("users").isArray()) {
                throw FinderException.invalid("this is not a users file; 'kicker finder add-user' makes one");
            }
            var accounts = new LinkedHashMap<String, Account>();
            for (JsonNode entry : root.path("users")) {
                Account account = account(entry);
                if (accounts.put(account.user().name(), account) != null) {
                    throw FinderException.invalid(ItemTexts.quote(account.user().name()) + " is listed twice");
                }
            }
            return accounts;
        } catch (JsonProcessingException quotesTheFile) {
            var location = quotesTheFile.getLocation();
            throw FinderException.invalid("bad JSON" + (location == null ? "" : " on line " + location.getLineNr()))
                    .at(file);
        } catch (FinderException | IllegalArgumentException e) {
            throw FinderException.invalid(file + ": " + e.getMessage());
        }
    }

    private static Account account(JsonNode entry) {
        String name = entry.path("name").asText("");
        String role = entry.path("role").asText("");
        var groups = new ArrayList<String>();
        if (entry.path("groups").isTextual()) {
            groups.add(entry.path("groups").asText());
        }
        entry.path("groups").forEach(group -> groups.add(group.asText("")));
        Role known = Stream.of(Role.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(role))
                .findAny()
                .orElseThrow(() -> FinderException.invalid(
                        "the role of " + ItemTexts.quote(name) + " must be admin, channel, property or tag"));
        var user = new User(name, known, groups);
        check(user);
        return new Account(user, new PasswordHash(entry.path("password").asText("")));
    }

    private static void check(User user) {
        ItemTexts.check("a user's name", user.name(), ItemTexts.MAX_NAME);
        user.groups().forEach(group -> ItemTexts.check("a group's name", group, ItemTexts.MAX_NAME));
        if (user.name().contains(":")) {
            throw FinderException.invalid(
                    "HTTP Basic allows no colon in a user's name: " + ItemTexts.quote(user.name()));
        }
    }

    private static String toJson(Map<String, Account> accounts) {
        var root = JSON.createObjectNode().put("version", VERSION);
        var users = root.putArray("users");
        accounts.forEach((name, account) -> {
            var entry = users.addObject()
                    .put("name", name)
                    .put("role", account.user().role().toString());
            account.user().groups().forEach(entry.putArray("groups")::add);
            entry.put("password", account.password().text());
        });
        return root.toPrettyString();
    }
}
