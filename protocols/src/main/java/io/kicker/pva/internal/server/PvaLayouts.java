package io.kicker.pva.internal.server;

import io.kicker.channel.Description;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a channel's layout. There are few plain ones, so all channels share them. */
final class PvaLayouts {
    private final Map<ScalarType, PvaLayout> scalars = new ConcurrentHashMap<>();
    private final Map<ScalarType, PvaLayout> arrays = new ConcurrentHashMap<>();
    private final Map<ScalarType, PvaLayout> enumerations = new ConcurrentHashMap<>();

    PvaLayout of(Description description) {
        return switch (description.kind()) {
            case SCALAR ->
                scalars.computeIfAbsent(
                        (ScalarType) description.type(), type -> new PlainLayout(NormativeTypes.scalar(type)));
            case ARRAY ->
                arrays.computeIfAbsent(
                        (ScalarType) description.type(), type -> new PlainLayout(NormativeTypes.scalarArray(type)));
            case ENUM ->
                enumerations.computeIfAbsent(ScalarType.INT, type -> new PlainLayout(NormativeTypes.enumeration()));
            case STRUCTURE, SERVICE -> new StructureLayout((StructureType) description.type());
        };
    }
}
