package io.kicker.ioc.internal.control.shell;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The commands for the named flags that {@code Db State} devices share. */
public final class StateCommands {
    private final Map<String, AtomicBoolean> states;

    public StateCommands(Map<String, AtomicBoolean> states) {
        this.states = states;
    }

    public List<ShellCommand> commands() {
        return List.of(
                new ShellCommand(
                        "dbStateCreate",
                        "NAME",
                        "Adds a flag.",
                        call -> states.putIfAbsent(call.required(0), new AtomicBoolean())),
                new ShellCommand(
                        "dbStateSet", "NAME", "Sets a flag.", call -> find(call).set(true)),
                new ShellCommand(
                        "dbStateClear",
                        "NAME",
                        "Clears a flag.",
                        call -> find(call).set(false)),
                new ShellCommand(
                        "dbStateShow",
                        "NAME",
                        "Shows a flag.",
                        call -> call.out().println(text(find(call)))),
                new ShellCommand(
                        "dbStateShowAll",
                        "",
                        "Shows all flags.",
                        call -> new TreeMap<>(states)
                                .forEach((name, state) -> call.out().println(name + ": " + text(state)))));
    }

    private AtomicBoolean find(CommandCall call) {
        AtomicBoolean state = states.get(call.required(0));
        if (state == null) {
            throw new IllegalArgumentException("there is no state " + call.text(0) + "; dbStateCreate adds one");
        }
        return state;
    }

    private static String text(AtomicBoolean state) {
        return state.get() ? "TRUE" : "FALSE";
    }
}
