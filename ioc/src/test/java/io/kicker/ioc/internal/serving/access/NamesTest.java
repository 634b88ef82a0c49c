package io.kicker.ioc.internal.serving.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.internal.loading.dbfile.Faults;
import io.kicker.ioc.internal.loading.dbfile.LineReader;
import io.kicker.ioc.internal.serving.access.acf.Acf;
import io.kicker.ioc.internal.serving.access.acf.AcfParser;
import io.kicker.limit.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamesTest {
    private final List<String> warnings = new ArrayList<>();
    private final Faults faults = Faults.stoppingAtFirst(fault -> warnings.add(fault.toString()));

    private Acf parse(String text) {
        return AcfParser.parse("a.acf", LineReader.of(text, Settings.ofProcess()), null, faults);
    }

    @Test
    void aHostStandsForAllItsAddressesAndAnUnknownOneForNone() {
        HostGroups.Lookup lookup = name -> {
            if (name.equals("gone")) {
                throw new UnknownHostException(name);
            }
            return List.of(InetAddress.getByName("10.0.0.1"), InetAddress.getByName("10.0.1.1"));
        };

        var hosts = HostGroups.resolve(
                parse("HAG(a) {desk, gone, ::1} HAG(b) {gone, \"\"}").hosts(), lookup, Settings.ofProcess(), faults);

        assertThat(hosts.get("a"))
                .extracting(InetAddress::getHostAddress)
                .containsExactlyInAnyOrder("10.0.0.1", "10.0.1.1", "0:0:0:0:0:0:0:1");
        assertThat(hosts.get("b")).isEmpty();
        assertThat(warnings)
                .containsExactly("a.acf:1:15: warning: host \"gone\" cannot be resolved, so it matches nobody");
    }

    @Test
    void aRoleStandsForTheMembersOfAGroupAndCannotBeClaimed(@TempDir Path etc) throws IOException {
        Files.writeString(etc.resolve("group"), "ops:x:50:ann,bob\nidle:x:51:\n");
        Files.writeString(etc.resolve("passwd"), "cy:x:1:50::/:/bin/sh\ndi:x:50:52::/:/bin/sh\n");

        var users = UserGroups.resolve(
                parse("UAG(a) {\"role/ops\", ed} UAG(b) {\"role/idle\", \"role/none\"}")
                        .users(),
                etc,
                faults);

        assertThat(users.get("a")).containsExactlyInAnyOrder("ann", "bob", "cy", "ed");
        assertThat(users.get("b")).isEmpty();
        assertThat(warnings).singleElement().asString().contains("\"role/none\" is not in");
    }
}
