package io.kicker.system.fuzz;

import io.kicker.channel.Description;
import io.kicker.channel.Sample;
import io.kicker.ioc.internal.record.engine.Engine;
import io.kicker.ioc.internal.serving.filter.FilteredName;
import io.kicker.ioc.internal.serving.filter.Filters;
import io.kicker.ioc.time.ManualClock;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.StructureType;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** The text of a pvRequest, and the filters in a channel's name. What is accepted is also put to work. */
final class RequestsTarget implements Target {
    private static final StructureType SCALAR = NormativeTypes.scalar(ScalarType.DOUBLE);

    private final Engine engine = new Engine(new ManualClock(Instant.EPOCH), Settings::ofProcess);

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "record[process=true,block=1,queueSize=4,DBE=VALUE|ALARM]field(value,alarm.severity)",
                "putField(a{b,c[x=y]{d}})getField(timeStamp) display.units",
                "wave.[1:2:-1]",
                "wave.VAL[0x2]{'dec':{n:2}}",
                "pv.{arr:{s:-3,i:2,e:+4},dbnd:{m:'rel',d:.5},/* c */utag:{M:0xff,V:\"1\"},}",
                "pv.{sync:{m:'before',s:'blue'},ts:{num:'ts',epoch:'unix'},dbnd:{abs:1e3}}",
                "pv.{ts:{str:'iso'},sync:{while:'red'}}",
                "pv.{ts:{}}");
    }

    @Override
    public boolean accept(byte[] input) {
        String text = Target.text(input);
        FilteredName name = FilteredName.of(text);
        boolean filters = false;
        if (name != null) {
            filters = filter(input, name, Description.scalar(ScalarType.DOUBLE, "ai"), 2.5);
            filters |= filter(input, name, Description.scalar(ScalarType.STRING, "lsi"), "text");
            filters |= filter(input, name, Description.array(ScalarType.DOUBLE, 8, "aai"), Array.ofDoubles(1, 2, 3));
        }
        var request = Refusals.attempt(input, () -> Request.parse(text));
        request.ifPresent(RequestsTarget::use);
        return filters || request.isPresent();
    }

    private static void use(Request request) {
        Request sent = Request.from(request.toStructure());
        if (!sent.options().equals(request.options()) || sent.events() != request.events()) {
            throw new AssertionError(request + " arrives as " + sent);
        }
        sent.select(SCALAR);
    }

    private boolean filter(byte[] input, FilteredName name, Description field, Object value) {
        var fitted = Refusals.attempt(input, () -> Filters.forReading(name.filters(), field, engine));
        fitted.ifPresent(filters -> {
            filters.convert(new Sample().setValue(value));
            Predicate<Sample> subscription = filters.start();
            for (int i = 0; i < 3; i++) {
                var unused = subscription.test(new Sample().setValue(value));
            }
        });
        return fitted.isPresent();
    }
}
