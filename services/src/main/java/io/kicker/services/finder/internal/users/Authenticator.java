package io.kicker.services.finder.internal.users;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.users.UsersFile.Account;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks passwords against a users file, and follows changes to it. */
public final class Authenticator {
    private static final Logger LOG = LoggerFactory.getLogger(Authenticator.class);

    /** Hashes are slow, so they are made one at a time, and only so many requests may wait for theirs. */
    private static final int MAX_WAITING = 12;

    /** @param proven digests of the credentials that have passed the slow check, which clients send with every write */
    private record Loaded(String stamp, Map<String, Account> accounts, Set<String> proven) {}

    private final Path file;
    private final byte[] digestKey = new byte[32];
    private final Semaphore waiting = new Semaphore(MAX_WAITING);
    private final Object hashing = new Object();
    private Loaded loaded;

    public Authenticator(Path file) throws IOException {
        this.file = file;
        new SecureRandom().nextBytes(digestKey);
        loaded = new Loaded(stamp(), UsersFile.read(file), ConcurrentHashMap.newKeySet());
    }

    /** The user, or a {@link FinderException} if the password is not theirs. */
    public User authenticate(String name, String password) {
        Loaded users = current();
        Account account = users.accounts().get(name);
        String digest = digest(name + ":" + password);
        if (!users.proven().contains(digest)) {
            // An unknown name is checked against someone else's hash, so that it takes as long as a known one.
            Account compared = account != null
                    ? account
                    : users.accounts().values().stream().findAny().orElse(null);
            if (compared != null && prove(compared, password, users, digest) && account != null) {
                users.proven().add(digest);
            }
        }
        if (account == null || !users.proven().contains(digest)) {
            throw new FinderException(Reason.NOT_ALLOWED, "wrong user or password");
        }
        return account.user();
    }

    private boolean prove(Account account, String password, Loaded users, String digest) {
        if (!waiting.tryAcquire()) {
            throw new FinderException(Reason.UNAVAILABLE, "too many passwords are being checked; try again");
        }
        try {
            synchronized (hashing) {
                return users.proven().contains(digest) || account.password().matches(password);
            }
        } finally {
            waiting.release();
        }
    }

    /** While the file is missing or faulty nobody may write, since the edit may have been meant to remove a user. */
    private synchronized Loaded current() {
        String stamp = stamp();
        if (!stamp.equals(loaded.stamp())) {
            Map<String, Account> accounts = Map.of();
            try {
                accounts = UsersFile.read(file);
            } catch (IOException | FinderException e) {
                LOG.warn("nobody may write to the finder until its users file can be read: {}", e.getMessage());
            }
            loaded = new Loaded(stamp, accounts, ConcurrentHashMap.newKeySet());
        }
        return loaded;
    }

    private String stamp() {
        try {
            var attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size() + " "
                    + Files.isReadable(file);
        } catch (IOException missing) {
            return "";
        }
    }

    private String digest(String credentials) {
        try {
            var sha = MessageDigest.getInstance("SHA-256");
            sha.update(digestKey);
            return HexFormat.of().formatHex(sha.digest(credentials.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("this Java runtime has no SHA-256", e);
        }
    }
}
