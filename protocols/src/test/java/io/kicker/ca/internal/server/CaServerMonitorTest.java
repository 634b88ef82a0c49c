package io.kicker.ca.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kicker.ca.internal.server.Peer.Reply;
import io.kicker.ca.shared.CaCommand;
import io.kicker.ca.shared.Eca;
import io.kicker.channel.Rights;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.Severity;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CaServerMonitorTest {
    private final PlainPvs source = new PlainPvs();
    private final Peer peer = new Peer(source);
    private final int volts = peer.connect("volts");

    @AfterEach
    void close() {
        peer.close();
    }

    @Test
    void eachSubscriptionGetsThePresentValueAndThenTheEventsOfItsMask() {
        peer.subscribe(volts, Peer.TIME_DOUBLE, 1, Events.VALUE).subscribe(volts, Peer.TIME_DOUBLE, 2, Events.ALARM);
        assertThat(peer.replies()).extracting(Reply::id).containsExactly(1, 2);
        assertThat(peer.put(CaCommand.WRITE, volts, 0, 3.0).reply().id()).isOne();

        Alarm low = Alarm.of(Severity.MINOR, Condition.LOW);
        source.volts.raise(low);
        Reply update = peer.reply();
        assertThat(update.id()).isEqualTo(2);
        assertThat(update.alarmAndTime().alarm()).isEqualTo(low);
    }

    @Test
    void aPutsUpdatesComeBeforeItsReply() {
        peer.subscribe(volts, Peer.DOUBLE, 1, Events.VALUE).reply();
        assertThat(peer.put(CaCommand.WRITE_NOTIFY, volts, 2, 3.0).replies())
                .extracting(Reply::command)
                .containsExactly(CaCommand.EVENT_ADD, CaCommand.WRITE_NOTIFY);
    }

    @Test
    void whileEventsAreOffOnlyTheLatestValueIsKept() {
        peer.subscribe(volts, Peer.DOUBLE, 1, Events.VALUE).reply();
        peer.send(CaCommand.EVENTS_OFF, 0, 0, 0, 0).subscribe(volts, Peer.DOUBLE, 2, Events.VALUE);
        peer.put(CaCommand.WRITE, volts, 0, 1.0).put(CaCommand.WRITE, volts, 0, 2.0);
        assertThat(peer.read(volts, Peer.DOUBLE, 1).command()).isEqualTo(CaCommand.READ_NOTIFY);
        assertThat(peer.send(CaCommand.EVENTS_ON, 0, 0, 0, 0).replies())
                .extracting(Reply::id, Reply::values)
                .containsExactlyInAnyOrder(tuple(1, List.of(2.0)), tuple(2, List.of(2.0)));
    }

    @Test
    void aBurstIsThinnedButEndsOnTheLastValue() {
        peer.subscribe(volts, Peer.DOUBLE, 1, Events.VALUE).reply();
        for (int i = 1; i <= 1000; i++) {
            source.volts.current.setDouble(i);
            source.volts.post(Events.VALUE, unchanged -> {});
        }
        assertThat(peer.replies())
                .extracting(Reply::values)
                .hasSize(16)
                .startsWith(List.of(1.0))
                .endsWith(List.of(1000.0));
    }

    @Test
    void nothingFollowsTheConfirmationOfACancel() {
        peer.send(CaCommand.EVENTS_OFF, 0, 0, 0, 0).subscribe(volts, Peer.DOUBLE, 1, Events.VALUE);
        peer.send(CaCommand.EVENT_CANCEL, Peer.DOUBLE.code(), 0, volts, 1).send(CaCommand.EVENTS_ON, 0, 0, 0, 0);
        Reply confirmation = peer.reply();
        assertThat(confirmation.command()).isEqualTo(CaCommand.EVENT_ADD);
        assertThat(confirmation.header().payloadSize()).isZero();
        assertThat(source.volts.subscribers.size()).isZero();
    }

    @Test
    void updatesStopWithoutReadAccessAndStartAgainWithIt() {
        peer.subscribe(volts, Peer.DOUBLE, 1, Events.VALUE).reply();
        source.volts.grant(Rights.NONE);
        List<Reply> lost = peer.replies();
        assertThat(lost).extracting(Reply::command).containsExactly(CaCommand.ACCESS_RIGHTS, CaCommand.EVENT_ADD);
        assertThat(lost.get(0).header().parameter2()).isZero();
        assertThat(lost.get(1).status()).isEqualTo(Eca.NORDACCESS);

        source.volts.current.setDouble(5);
        source.volts.post(Events.VALUE, unchanged -> {});
        assertThat(peer.replies()).isEmpty();

        source.volts.grant(Rights.READ);
        List<Reply> regained = peer.replies();
        assertThat(regained.get(0).header().parameter2()).isOne();
        assertThat(regained.get(1).values()).containsExactly(5.0);
    }

    @Test
    void anEmptyMaskOrAnUnknownSubscriptionIsAnError() {
        assertThat(peer.subscribe(volts, Peer.DOUBLE, 1, 0).reply().status()).isEqualTo(Eca.BADMASK);
        assertThat(peer.send(CaCommand.EVENT_CANCEL, 0, 0, volts, 1).reply().status())
                .isEqualTo(Eca.BADMONID);
    }
}
