package io.kicker.client;

import io.kicker.channel.Failure;
import io.kicker.channel.shared.Reading;
import java.util.Optional;

/** How an operation went for one PV of a batch. */
public final class Result {
    private final String verb;
    private final String name;
    private final Object outcome;

    Result(String verb, String name, Object outcome) {
        this.verb = verb;
        this.name = name;
        this.outcome = outcome;
    }

    /** The PV's name, as it was given. */
    public String name() {
        return name;
    }

    public boolean isOk() {
        return !(outcome instanceof Failure);
    }

    /**
     * What was read.
     *
     * @throws ClientException if the operation failed
     * @throws IllegalStateException if the operation is one that reads nothing
     */
    public Value value() {
        if (outcome() instanceof Reading reading) {
            return new Value(name, reading);
        }
        throw new IllegalStateException("to " + verb + " " + name + " gives no value");
    }

    public Optional<ClientException> failure() {
        return outcome instanceof Failure failure
                ? Optional.of(new ClientException(verb, name, failure))
                : Optional.empty();
    }

    /** Throws the failure, if there was one. */
    public void check() {
        if (outcome instanceof Failure failure) {
            throw new ClientException(verb, name, failure);
        }
    }

    Object outcome() {
        check();
        return outcome;
    }

    @Override
    public String toString() {
        return failure()
                .map(Throwable::toString)
                .orElseGet(() -> outcome instanceof Reading ? value().toString() : name + " done");
    }
}
