package io.kicker.system.fuzz;

import io.kicker.ioc.file.TextFile;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.transfer.ImportFile;
import io.kicker.services.finder.shared.options.TableOptions;
import java.io.IOException;
import java.util.List;

/** A table or a JSON file for the finder, which is read as it is, and with its columns named. */
final class ImportTarget implements Target {
    private static final TableOptions NAMED = new TableOptions("id", List.of("id", "-", "s"), null, true);

    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "Our magnets\n\n,PV name,owner,tags,s,property:tag\n1,a,ada,x;y\\;z,\"1,5\",'=1\n2,b,,,\"two\nlines \"\"q\"\"\"\n,Total\n",
                "\uFEFFsep=;\r\n# channel;s\r\na;1.234,5\r\n~property;s;ada\r\n~tag;t;bo\r\n",
                "a, s=1.5, t=\"x\", spare\nb, s=(2)\n",
                "Title\na\t-\t1\nb\t-\t2\n",
                "{\"properties\": [{\"name\": \"s\", \"owner\": \"o\"}], \"tags\": [], \"x\": [1], \"channels\": [{\"name\": \"a\","
                        + " \"owner\": \"o\", \"properties\": [{\"name\": \"s\", \"value\": 1}], \"tags\": [{\"name\": \"t\"}]}]}");
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        var file = TextFile.of(sandbox.write(input, "items"));
        return read(input, file, TableOptions.NONE) || read(input, file, NAMED);
    }

    private static boolean read(byte[] input, TextFile file, TableOptions options) throws IOException {
        try {
            ImportFile.read(file, options, (line, item) -> item.ownedBy("ada").check());
            return true;
        } catch (FinderException refused) {
            Refusals.requireClear(input, refused.getMessage());
            return false;
        }
    }
}
