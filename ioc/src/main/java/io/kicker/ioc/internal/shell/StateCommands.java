package io.kicker.ioc.internal.shell;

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

    public List<Command> commands() {
        return List.of(
                new Command(
                        "dbStateCreate",
                        "NAME",
                        "Adds a flag.",
                        call -> states.putIfAbsent(call.required(0), new AtomicBoolean())),
                new Command(
                        "dbStateSet", "NAME", "Sets a flag.", call -> find(call).set(true)),
                new Command(
                        "dbStateClear",
                        "NAME",
                        "Clears a flag.",
                        call -> find(call).set(false)),
                new Command(
                        "dbStateShow",
                        "NAME",
                        "Shows a flag.",
                        call -> call.out().println(text(find(call)))),
                new Command(
                        "dbStateShowAll",
                        "",
                        "Shows all flags.",
                        call -> new TreeMap<>(states)
                                .forEach((name, state) -> call.out().println(name + ": " + text(state)))));
    }

    private AtomicBoolean find(Call call) {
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
