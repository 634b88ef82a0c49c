package io.kicker.services.console.internal;

import io.kicker.channel.Channel;
import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.ioc.service.IocStatus;
import java.util.List;
import java.util.Map;

/** Reads the fields of a record. A monitor would not do, since fields such as LALM change without being posted. */
record FieldList(IocStatus status, BrowserUser visitor) {
    Map<String, Object> read(String record) {
        List<Map<String, Object>> fields = status.fields(record).stream()
                .flatMap(field -> visitor.ifReadable(record + "." + field, channel -> reading(field, channel)).stream())
                .toList();
        return Json.object("fields", fields);
    }

    private static Map<String, Object> reading(String field, Channel channel) {
        try {
            var sample = new Sample();
            channel.read(sample);
            Map<String, Object> reading = Readings.of(field, channel, sample, false);
            reading.keySet().retainAll(List.of("name", "kind", "value", "label", "length"));
            return reading;
        } catch (ChannelException unreadable) {
            return Json.object("name", field, "kind", "unavailable");
        }
    }
}
