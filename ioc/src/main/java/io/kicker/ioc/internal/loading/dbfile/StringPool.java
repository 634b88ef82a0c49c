package io.kicker.ioc.internal.loading.dbfile;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Gives the same string for bytes that were seen a short while ago. A database repeats its keywords, field names and
 * most values, so this saves nearly all allocation and hashing, and the records share what they keep.
 */
final class StringPool {
    private static final int SLOTS = 4096;
    private static final int LONGEST = 48;

    private final byte[][] keys = new byte[SLOTS][];
    private final String[] strings = new String[SLOTS];
    private final int[] hashes = new int[SLOTS];

    /** The string for some UTF-8, of which the caller has computed a hash while scanning it. */
    String get(byte[] bytes, int from, int to, int hash) {
        int slot = (hash ^ hash >>> 12) & (SLOTS - 1);
        if (hashes[slot] == hash && matches(keys[slot], bytes, from, to)) {
            return strings[slot];
        }
        var string = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        // A string is pooled when it comes a second time, so unique names cost nothing more.
        if (hashes[slot] == hash && to - from <= LONGEST) {
            keys[slot] = string.getBytes(StandardCharsets.UTF_8);
            strings[slot] = string;
        }
        hashes[slot] = hash;
        return string;
    }

    private static boolean matches(byte @Nullable [] key, byte[] bytes, int from, int to) {
        if (key == null || key.length != to - from) {
            return false;
        }
        for (int i = 0; i < key.length; i++) {
            if (key[i] != bytes[from + i]) {
                return false;
            }
        }
        return true;
    }
}
