package io.kicker.ioc.internal.record.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The breakpoint tables of a database, and the menu from which LINR chooses one. They change only while loading. */
public final class BreakTables {
    private final List<String> menu = new ArrayList<>(List.of(
            "NO CONVERSION",
            "SLOPE",
            "LINEAR",
            "typeKdegF",
            "typeKdegC",
            "typeJdegF",
            "typeJdegC",
            "typeEdegF(ixe only)",
            "typeEdegC(ixe only)",
            "typeTdegF",
            "typeTdegC",
            "typeRdegF",
            "typeRdegC",
            "typeSdegF",
            "typeSdegC"));
    private final Map<String, Table> tables = new HashMap<>();

    BreakTables() {}

    public List<String> menu() {
        return menu;
    }

    /** Adds a name to the menu, unless it is there. */
    public void offer(String name) {
        if (!menu.contains(name)) {
            menu.add(name);
        }
    }

    public void define(String name, double[] raw, double[] engineering) {
        offer(name);
        tables.putIfAbsent(name, new Table(new Curve(raw, engineering), new Curve(engineering, raw)));
    }

    public @Nullable Table find(int choice) {
        return choice < menu.size() ? tables.get(menu.get(choice)) : null;
    }

    /** A table, read in either direction. */
    public record Table(Curve toEngineering, Curve toRaw) {}

    /** Straight lines between points whose inputs rise or fall throughout. The lines at the ends go on for ever. */
    public static final class Curve {
        private final double[] inputs;
        private final double[] outputs;

        Curve(double[] inputs, double[] outputs) {
            this.inputs = inputs.clone();
            this.outputs = outputs.clone();
        }

        public boolean covers(double input) {
            double first = inputs[0];
            double last = inputs[inputs.length - 1];
            return !(input < Math.min(first, last) || input > Math.max(first, last));
        }

        public double at(double input) {
            int low = 0;
            int high = inputs.length - 1;
            boolean rising = inputs[high] > inputs[low];
            while (high - low > 1) {
                int middle = (low + high) >>> 1;
                if ((input > inputs[middle]) == rising) {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            double slope = (outputs[high] - outputs[low]) / (inputs[high] - inputs[low]);
            return outputs[low] + (input - inputs[low]) * slope;
        }
    }
}
