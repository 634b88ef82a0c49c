package io.kicker.ioc.internal.control.shell;

import io.kicker.ioc.internal.loading.dbfile.Macros;
import org.jspecify.annotations.Nullable;

/** What holds for one running script, or for the lines typed outside any: its macros, and what an error does. */
final class ScriptScope {
    /** What a script has asked to be done after an error. */
    enum OnError {
        /** Stop the start; but once the IOC is serving, go on. */
        UNSAID,
        CONTINUE,
        BREAK
    }

    private final @Nullable ScriptScope outer;
    private final int depth;
    private Macros macros;
    private OnError onError;
    private boolean exited;

    ScriptScope(Macros macros) {
        this(null, macros);
    }

    private ScriptScope(@Nullable ScriptScope outer, Macros macros) {
        this.outer = outer;
        this.macros = macros;
        depth = outer == null ? 0 : outer.depth + 1;
        onError = outer == null ? OnError.UNSAID : outer.onError;
    }

    /** The scope of a script that this one loads with more macros. */
    ScriptScope inner(String definitions) {
        return new ScriptScope(this, macros.with(definitions));
    }

    int depth() {
        return depth;
    }

    boolean isScript() {
        return depth > 0;
    }

    Macros macros() {
        return macros;
    }

    /** Stops any macro of this name, here or further out, from hiding the environment variable. */
    void uncover(String name) {
        for (ScriptScope scope = this; scope != null; scope = scope.outer) {
            scope.macros = scope.macros.uncover(name);
        }
    }

    OnError onError() {
        return onError;
    }

    /** Scripts that this one loads from now on inherit the choice. */
    void setOnError(OnError choice) {
        onError = choice;
    }

    /** Has the next error end this script and all that have loaded it. */
    void breakAllOnError() {
        for (ScriptScope scope = this; scope != null; scope = scope.outer) {
            scope.onError = OnError.BREAK;
        }
    }

    boolean hasExited() {
        return exited;
    }

    void setExited(boolean value) {
        exited = value;
    }
}
