package io.kicker.system.fuzz;

import io.kicker.ioc.internal.control.autosave.format.RequestFile;
import io.kicker.ioc.internal.control.autosave.format.SaveFile;
import io.kicker.ioc.internal.control.autosave.format.SavedValue;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A save file, whose values must survive being saved again; a request file; and one for that to include. */
final class AutosaveTarget implements Target {
    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                String.join(
                        Sandbox.NEXT_FILE,
                        """
                        # autosave R5.3\tAutomatically generated
                        ! 1 channel(s) not connected
                        #c Not Connected
                        $(P)a.VAL 1.5
                        b.DESC  two \\"words\\"\\n\\101\\xc3\\xa9
                        w @array@ { "1" "}"
                        "3" }
                        <END>
                        """,
                        "$(P)a.VAL # why\nfile \"b.req\", P=$(P) N=1,M=a b\nfile b.req N=2\n",
                        "$(P=x)$(N).DESC$\r\n"),
                "# save/restore V1.7\na 1\n\fa");
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        Path saved = sandbox.write(input, "a.sav", "a.req", "b.req");
        SaveFile file;
        try {
            RequestFile.read(
                    "a.req",
                    "P=Q1:",
                    List.of(sandbox.directory()),
                    Settings.ofProcess(),
                    (place, cause) -> Refusals.requireClear(input, cause));
            file = SaveFile.read(saved, "P=Q1:", Settings.ofProcess());
        } catch (IOException refused) {
            Refusals.requireClear(input, refused.getMessage());
            return false;
        }
        for (SavedValue value : file.values().values()) {
            requireRoundTrip(value.isArray(), value.elements(Integer.MAX_VALUE));
        }
        return true;
    }

    private static void requireRoundTrip(boolean array, List<String> elements) throws IOException {
        SavedValue value = array
                ? SavedValue.ofArray(elements.size(), elements::get, Settings.ofProcess())
                : SavedValue.ofText(elements.get(0));
        byte[] written = SaveFile.write(Map.of("pv", value), List.of(), "", Settings.ofProcess());
        SaveFile again = SaveFile.read(LineReader.of(Target.text(written), Settings.ofProcess()), "");
        if (!again.values().get("pv").elements(Integer.MAX_VALUE).equals(elements)) {
            throw new AssertionError("it changed on the way: " + elements);
        }
    }

    /** As {@link TemplatesTarget#allowance}. */
    @Override
    public long allowance() {
        return 256 << 20;
    }
}
