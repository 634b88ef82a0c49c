package io.kicker.ioc.internal.loading.dbfile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A handler that writes down what it is told. It refuses the record type {@code bad} and the field {@code BAD}. */
final class Transcript implements DbHandler {
    final List<String> lines = new ArrayList<>();

    @Override
    public void record(String type, String name) {
        if (type.equals("bad")) {
            throw new IllegalArgumentException("no such type");
        }
        lines.add(type + " " + name);
    }

    @Override
    public void field(String name, String value) {
        if (name.equals("BAD")) {
            throw new IllegalArgumentException("no such field");
        }
        lines.add(name + "=" + value);
    }

    @Override
    public void info(String name, String value) {
        lines.add("info " + name + "=" + value);
    }

    @Override
    public void alias(String record, String alias) {
        lines.add(record + " aka " + alias);
    }

    @Override
    public boolean delete(String name) {
        return lines.removeIf(line -> line.endsWith(" " + name));
    }

    @Override
    public void breakTable(String name, double[] raw, double[] engineering) {
        lines.add(name + Arrays.toString(raw) + Arrays.toString(engineering));
    }

    @Override
    public void menu(String name, List<String> choices) {
        lines.add(name + choices);
    }
}
