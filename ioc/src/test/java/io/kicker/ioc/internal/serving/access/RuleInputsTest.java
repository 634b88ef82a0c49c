package io.kicker.ioc.internal.serving.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.Channel;
import io.kicker.channel.Rights;
import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.PvRecord;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Structure;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Rules whose input is not a record's field. */
class RuleInputsTest extends RuledIocs {
    private static final String RULES_ON_KEY = """
            ASG(DEFAULT) { RULE(1,WRITE) }
            ASG(gated) { INPA(key) RULE(1,WRITE) {CALC("A>=0")} }
            """;

    private Ioc startWithKey(Structure value) throws IOException {
        return keep(unruled()
                .add(PvRecord.builder("key", value).build())
                .accessRules(write(RULES_ON_KEY))
                .start());
    }

    @Test
    void aStructuredRecordGrantsOnlyWhileItIsThereAndValid() throws IOException {
        Ioc ioc = startWithKey(NormativeTypes.scalar(ScalarType.INT).defaultValue());
        Client client = keep(Client.builder(ioc.network()).timeout(PATIENCE).build());
        Channel gated = open(ioc, "gated", BOB);

        client.put("pva://key", Map.of("value", 1, "alarm.severity", 0));
        soon().until(() -> gated.rights() == Rights.READ_WRITE);
        client.put("pva://key", -1);
        soon().until(() -> gated.rights() == Rights.NONE);
        client.put("pva://key", 1);
        soon().until(() -> gated.rights() == Rights.READ_WRITE);
        client.put("pva://key", Map.of("alarm.severity", 3));
        soon().until(() -> gated.rights() == Rights.NONE);
        client.put("pva://key", Map.of("alarm.severity", 2));
        soon().until(() -> gated.rights() == Rights.READ_WRITE);
        ioc.remove("key");
        soon().until(() -> gated.rights() == Rights.NONE);
    }

    @Test
    void anInputThatHasNoNumberGrantsNothing() throws IOException {
        for (Object value : new Object[] {"open", Map.of("x", 1)}) {
            Ioc ioc = startWithKey(Structure.of(Map.of("value", value)));
            assertThat(open(ioc, "gated", BOB).rights()).as("%s", value).isEqualTo(Rights.NONE);
        }
    }
}
