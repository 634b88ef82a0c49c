package io.kicker.client;

import io.kicker.pvdata.StructureType;
import java.util.OptionalInt;

/**
 * What a PV is, and where.
 *
 * @param type its type; for Channel Access, the normative type that matches the native one
 * @param capacity the most elements that it holds, which only Channel Access tells
 */
public record Info(String name, Connection connection, StructureType type, OptionalInt capacity) {
    @Override
    public String toString() {
        return name + " (" + connection + "): " + type;
    }
}
