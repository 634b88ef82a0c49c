package io.kicker.services.gather.internal;

import static io.kicker.pvdata.ScalarType.INT;
import static io.kicker.pvdata.ScalarType.STRING;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/** The service's replies, as the NTTables that stock tools print best. */
final class ReplyTables {
    private ReplyTables() {}

    static Structure of(List<GatherRegistry.Entry> gathers) {
        var columns = new LinkedHashMap<String, Array>();
        columns.put("name", column(gathers, STRING, entry -> entry.definition().name()));
        columns.put("type", column(gathers, STRING, entry -> entry.definition().typeName()));
        columns.put(
                "members",
                column(gathers, INT, entry -> entry.definition().pvs().size()));
        columns.put("connected", column(gathers, INT, entry -> entry.gather().countConnected()));
        columns.put("clients", column(gathers, INT, entry -> entry.gather().countClients()));
        columns.put(
                "lifetime", column(gathers, STRING, entry -> entry.lifetime().toString()));
        return NormativeTypes.tableOf(columns);
    }

    /** A row for each member. A column has one type, so mixed values are given as JSON. */
    static Structure ofMembers(Structure gather) {
        var columns = new LinkedHashMap<String, Array>();
        for (String name : List.of(
                "channelName",
                "value",
                "severity",
                "status",
                "message",
                "secondsPastEpoch",
                "nanoseconds",
                "isConnected")) {
            Array values = gather.getArray(name);
            columns.put(
                    name,
                    values.elementType() instanceof ScalarType
                            ? values
                            : column(values.toList(), STRING, value -> PvJson.write(((Any) value).value())));
        }
        if (gather.getArray("spread").length() > 0) {
            columns.put("spread", gather.getArray("spread"));
        }
        return NormativeTypes.tableOf(columns)
                .with("alarm", gather.get("alarm"))
                .with("timeStamp", gather.get("timeStamp"));
    }

    private static <T> Array column(List<T> rows, ScalarType type, Function<T, Object> cell) {
        return Array.of(type, rows.stream().map(cell).toList());
    }
}
