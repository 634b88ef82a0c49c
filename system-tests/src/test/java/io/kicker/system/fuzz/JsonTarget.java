package io.kicker.system.fuzz;

import io.kicker.pvdata.Any;
import io.kicker.pvdata.PvJson;
import io.kicker.pvdata.Type;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Values and types as JSON, which must survive being written again; and files of structured records and of groups. */
final class JsonTarget implements Target {
    private static final byte[] SCRIPT =
            "dbCreateRecord pdbbase ao x\ndbLoadGroup a.json P=p".getBytes(StandardCharsets.UTF_8);

    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "{a: [1, 2.5, 'NaN'], b: {'@type': 'ushort[]', '@value': [3]}, /* c */ c: [{d: null}, true], e: 18446744073709551615}",
                "{'@id': 't', u: {'@union': {n: 'int'}}, r: [{x: 'any[]'}], t: {'@table': {s: 'string'}}, n: 'NTScalar<float>'}",
                """
                {"version": 1, "records": [
                  {"name": "$(P=a)", "type": "NTScalarArray<ubyte>", "capacity": 9, "scan": 0.5, "readOnly": true,
                   "initial": {"value": [1, "0x2"], "alarm.severity": 1, "display": {"units": "dB"}}},
                  {"name": "b", "type": "NTNDArray", "initial": {"value": {"intValue": [1]}, "attribute": [{"value": 2}]}},
                  {"name": "c", "initial": {"value": {"index": 1, "choices": ["x"]}}}]}
                """,
                "{\"$(P)g\": {\"+id\": \"i\", \"a[0].b\": {\"+channel\": \"x.VAL\", \"+type\": \"plain\", \"+putorder\": 0x1}}}");
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        String text = Target.text(input);
        Optional<Any> value = Refusals.attempt(input, () -> PvJson.read(text));
        if (value.isPresent() && !PvJson.read(PvJson.writeExact(value.get())).equals(value.get())) {
            throw new AssertionError("the value changed on the way: " + PvJson.writeExact(value.get()));
        }
        Optional<Type> type = Refusals.attempt(input, () -> PvJson.readType(text));
        if (type.isPresent() && !PvJson.readType(PvJson.writeType(type.get())).equals(type.get())) {
            throw new AssertionError("the type changed on the way: " + PvJson.writeType(type.get()));
        }
        Path file = sandbox.write(input, "a.json");
        var ioc = text.contains("records")
                ? sandbox.ioc().load(file)
                : sandbox.ioc().script(sandbox.write(SCRIPT, "st.cmd"));
        return Sandbox.isSound(input, ioc.check()) || value.isPresent();
    }

    /** As {@link TemplatesTarget#allowance}. */
    @Override
    public long allowance() {
        return 256 << 20;
    }
}
