package io.kicker.channel;

import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Follows what {@link Channel#logAction} has logged to its outcome. */
public final class LoggedActions {
    private LoggedActions() {}

    /** Starts an action, and passes on the cause if it fails, at once or later. */
    public static <S extends CompletionStage<?>> S watch(Consumer<String> failed, Supplier<S> action) {
        try {
            S stage = action.get();
            var unused = stage.whenComplete((result, failure) -> {
                if (failure != null) {
                    failed.accept(Failure.describe(failure));
                }
            });
            return stage;
        } catch (RuntimeException e) {
            failed.accept(Failure.describe(e));
            throw e;
        }
    }
}
