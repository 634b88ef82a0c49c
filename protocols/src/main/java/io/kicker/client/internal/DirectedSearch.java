package io.kicker.client.internal;

import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A search for one name at one address, which goes on until the client is closed and keeps every answer. It connects
 * no channel. Any thread may read it.
 */
public final class DirectedSearch implements SearchedName {
    private static final int MOST_ANSWERS = 100;

    private final String name;
    private final InetSocketAddress address;
    private final boolean overTcp;
    private final Set<SearchReply> answers = new LinkedHashSet<>();
    private int id;
    private volatile boolean reached;
    private volatile @Nullable String problem;

    DirectedSearch(String name, InetSocketAddress address, boolean overTcp) {
        this.name = name;
        this.address = address;
        this.overTcp = overTcp;
    }

    /** Negative, unlike those of channels. */
    @Override
    public int id() {
        return id;
    }

    void setId(int number) {
        id = number;
    }

    @Override
    public String name() {
        return name;
    }

    InetSocketAddress address() {
        return address;
    }

    boolean isOverTcp() {
        return overTcp;
    }

    public synchronized List<SearchReply> answers() {
        return List.copyOf(answers);
    }

    synchronized void answered(SearchReply answer) {
        if (answers.size() < MOST_ANSWERS) {
            answers.add(answer);
        }
    }

    /** Why the search has never been sent; null if it has. */
    public @Nullable String problem() {
        if (reached) {
            return null;
        }
        String known = problem;
        return known == null ? "no server has greeted the client there" : known;
    }

    void sent() {
        reached = true;
    }

    void failed(String why) {
        problem = why;
    }
}
