package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ca.internal.server.Peer.Reply;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.CaMessages;
import io.kicker.ca.shared.DbfType;
import io.kicker.ca.shared.DbrType;
import io.kicker.ca.shared.Eca;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.TimeStamps;
import io.kicker.server.FakePv;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ValueFieldTest {
    private static final Alarm HIGH = Alarm.of(Severity.MINOR, Condition.HIGH);
    private static final Structure GAP = NormativeTypes.scalar(ScalarType.DOUBLE)
            .defaultValue()
            .with(Map.of("value", 8.25, "display.units", "mm", "display.precision", 1))
            .with("alarm", HIGH.toStructure())
            .with("timeStamp", TimeStamps.toStructure(PlainPvs.STAMP));

    private final PlainPvs source = new PlainPvs();
    private final Peer peer = new Peer(source);

    @AfterEach
    void close() {
        peer.close();
    }

    @Test
    void aScalarComesWithItsAlarmTimeAndMetadata() {
        source.add("gap", GAP);
        int gap = peer.connect("gap");
        Reply timed = peer.read(gap, Peer.TIME_DOUBLE, 1);
        assertThat(timed.values()).containsExactly(8.25);
        assertThat(timed.alarmAndTime().alarm()).isEqualTo(HIGH);
        assertThat(timed.alarmAndTime().epochNanos()).isEqualTo(TimeStamps.toNanos(PlainPvs.STAMP));
        assertThat(peer.read(gap, DbrType.of(DbrType.Family.CTRL, DbfType.DOUBLE), 1)
                        .metadata()
                        .units())
                .isEqualTo("mm");
        assertThat(peer.read(gap, Peer.STRING, 1).values()).containsExactly("8.3");
    }

    @Test
    void aPutChangesOnlyTheValueAndOnlyThatIsAValueEvent() {
        FakePv pv = source.add("gap", GAP);
        int gap = peer.connect("gap");
        peer.subscribe(gap, Peer.DOUBLE, 1, Events.VALUE).reply();
        assertThat(peer.put(CaCommand.WRITE, gap, 0, "9 mm").reply().values()).containsExactly(9.0);
        assertThat(pv.current.getStructure()).isEqualTo(GAP.with("value", 9));

        pv.current.setStructure(GAP.with("display.units", "m"), ChangeSet.of(GAP.type(), "display.units"));
        pv.post(Events.ALL, unchanged -> {});
        assertThat(peer.replies()).isEmpty();
    }

    @Test
    void anEnumIsWrittenAndReadByItsLabels() {
        source.add("valve", NormativeTypes.enumeration().defaultValue().with("value.choices", List.of("Shut", "Open")));
        int valve = peer.connect("valve");
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, valve, 1, "Open").reply().status())
                .isEqualTo(Eca.NORMAL);
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, valve, 1, "Ajar").reply().status())
                .isEqualTo(Eca.PUTFAIL);
        assertThat(peer.read(valve, Peer.STRING, 1).values()).containsExactly("Open");
    }

    @Test
    void anArrayIsWrittenUpToItsCapacityAndRefusedBeyondIt() {
        source.add("counts", NormativeTypes.scalarArray(ScalarType.UINT).defaultValue());
        int counts = peer.connect("counts");
        peer.put(CaCommand.WRITE, counts, 0, Array.ofDoubles(1, 2, 3, 4e9));
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, counts, 1, Array.ofDoubles(5, 6, 7, 8, 9))
                        .reply()
                        .status())
                .isEqualTo(Eca.BADCOUNT);
        assertThat(peer.read(counts, Peer.DOUBLE, 0).values()).containsExactly(1.0, 2.0, 3.0, 4e9);
    }

    @Test
    void aStructureWithoutAPlainValueIsRefused() {
        FakePv table = source.add("table", NormativeTypes.tableOf(Map.of("x", Array.ofDoubles(1))));
        assertThat(peer.send(out -> CaMessages.writeCreateChannel(out, "table", 1))
                        .reply()
                        .command())
                .isEqualTo(CaCommand.CREATE_CH_FAIL);
        assertThat(table.closes).isOne();
    }
}
