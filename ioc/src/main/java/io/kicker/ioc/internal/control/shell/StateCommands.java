package io.kicker.ioc.internal.control.shell;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The commands for the named flags that {@code Db State} devices share. */
public record StateCommands(Map<String, AtomicBoolean> states) {
    public void addTo(Shell shell) {
        shell.add(
                "dbStateCreate NAME",
                "Adds a flag.",
                call -> states.putIfAbsent(call.required(0), new AtomicBoolean()));
        shell.add("dbStateSet NAME", "Sets a flag.", call -> find(call).set(true));
        shell.add("dbStateClear NAME", "Clears a flag.", call -> find(call).set(false));
        shell.add("dbStateShow NAME", "Shows a flag.", call -> call.print(text(find(call))));
        shell.add(
                "dbStateShowAll",
                "Shows all flags.",
                call -> new TreeMap<>(states).forEach((name, state) -> call.print(name + ": " + text(state))));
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
