package io.kicker.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts why an operation failed, and goes on with its message. */
final class Failures {
    private Failures() {}

    static AbstractStringAssert<?> assertFails(ClientException.Reason reason, ThrowingCallable operation) {
        return assertIs(reason, catchThrowable(operation));
    }

    static AbstractStringAssert<?> assertFutureFails(ClientException.Reason reason, CompletableFuture<?> future) {
        return assertIs(
                reason, catchThrowable(() -> future.get(30, TimeUnit.SECONDS)).getCause());
    }

    private static AbstractStringAssert<?> assertIs(ClientException.Reason reason, Throwable failure) {
        assertThat(failure)
                .isInstanceOfSatisfying(
                        ClientException.class,
                        e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
        return assertThat(failure.getMessage());
    }
}
