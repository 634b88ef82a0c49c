package io.kicker.system.fuzz;

import io.kicker.ioc.fault.LoadException;
import io.kicker.limit.Settings;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.users.Authenticator;
import io.kicker.services.gather.internal.GatherFile;
import io.kicker.services.gather.shared.MemberList;
import io.kicker.services.gather.shared.SnapshotReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** One file, read as declarations of gathers, a list of members, a gather's saved values and the finder's users. */
final class ServiceFilesTarget implements Target {
    private final Sandbox sandbox = new Sandbox();

    @Override
    public List<byte[]> seeds() {
        return Target.texts(
                "{version: 1, gathers: [{name: 'g', pvs: ['a', 'ca://b'], type: 'any', rate: 2, fresh: false},"
                        + " {name: 'h', query: 'x*', sort: 's', timeout: '1'}, {name: 'i', pvs: 'a, w.{arr:{s:1,e:2}} c'}]}",
                "{\"version\": 1, \"members\": [{\"name\": \"a\", \"value\": [1, 2]}, {\"name\": \"b\", \"value\": null}]}",
                "Saved\nname;value;severity\n'a;1,5;MINOR\n# c\npva://b;\"\"\"text\"\"\";\n",
                "name  value  severity  time\na  1.5  NO_ALARM  2026-01-01T00:00:00Z  ok\nb  [1, 2]  INVALID  -\nc NaN\n",
                "{\"version\": 1, \"users\": [{\"name\": \"ada\", \"role\": \"admin\", \"groups\": [\"g\"],"
                        + " \"password\": \"pbkdf2-sha256$1$" + "A".repeat(22) + "==$" + "A".repeat(43) + "=\"}]}");
    }

    @Override
    public boolean accept(byte[] input) throws IOException {
        Path file = sandbox.write(input, "file");
        String text = Target.text(input);
        var unused = Refusals.attempt(input, () -> MemberList.parse(text));
        return reads(input, () -> GatherFile.read(file, (query, sort) -> List.of("found"), Settings.ofProcess()))
                || reads(input, () -> new Authenticator(file))
                || reads(input, () -> SnapshotReader.read(text));
    }

    private interface Reader {
        void read() throws IOException;
    }

    private static boolean reads(byte[] input, Reader reader) {
        return Refusals.attempt(input, () -> {
                    try {
                        reader.read();
                        return true;
                    } catch (LoadException | FinderException refused) {
                        Refusals.requireClear(input, refused.getMessage());
                        return false;
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .orElse(false);
    }
}
