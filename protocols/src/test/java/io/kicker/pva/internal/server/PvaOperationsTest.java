package io.kicker.pva.internal.server;

import static io.kicker.pva.shared.PvaCommand.GET;
import static io.kicker.pva.shared.PvaCommand.MONITOR;
import static io.kicker.pva.shared.PvaCommand.PUT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Description;
import io.kicker.channel.Rights;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.PvaCommand;
import io.kicker.pva.shared.PvaCommand.Sub;
import io.kicker.pva.shared.PvaStatus;
import io.kicker.pvdata.Alarm;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Condition;
import io.kicker.pvdata.Events;
import io.kicker.pvdata.NormativeTypes;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.ScalarType;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;
import io.kicker.server.FakePv;
import io.kicker.server.Pvs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PvaOperationsTest {
    private static final StructureType POINT = StructureType.builder("point")
            .add("x", ScalarType.INT)
            .add("y", ScalarType.INT)
            .build();

    private final Pvs pvs = new Pvs();
    private final FakePv pv = pvs.add("x", FakePv.of(1.5));
    private final Conversation client = new Conversation(pvs, Map.of()).validate();
    private StructureType type = NormativeTypes.scalar(ScalarType.DOUBLE);

    @BeforeEach
    void open() {
        client.open("x");
    }

    @AfterEach
    void close() {
        client.close();
    }

    /** The fields that a reply carries, by path. */
    private Map<String, Object> fields(MessageReader in) {
        ChangeSet marked = in.readChangeSet();
        Structure value = in.readPartial(type.defaultValue(), marked);
        var fields = new LinkedHashMap<String, Object>();
        marked.paths(type).forEach(path -> fields.put(path, value.get(path)));
        return fields;
    }

    private Map<String, Object> result(int command, int subcommand) {
        MessageReader in = client.reply(command, subcommand);
        assertThat(in.readStatus()).isEqualTo(PvaStatus.OK);
        Map<String, Object> fields = fields(in);
        assertThat(in.remaining()).isZero();
        return fields;
    }

    private Map<String, Object> get() {
        client.request(GET, 0);
        return result(GET, 0);
    }

    private void put(int command, String path, Object value) {
        ChangeSet marked = ChangeSet.of(type, path);
        Structure whole = type.defaultValue().with(path, value);
        client.request(command, 0, out -> out.writeChangeSet(marked).writePartial(whole, marked));
    }

    private Map<String, Object> update() {
        return fields(client.reply(MONITOR, 0));
    }

    private Map<String, Object> subscribe(String request) {
        client.init(MONITOR, request);
        assertThat(client.isQuiet()).isTrue();
        client.request(MONITOR, Sub.START);
        return update();
    }

    private FakePv openPoint() {
        FakePv point = pvs.add("point", FakePv.of(POINT.create(1, 2)));
        client.open("point");
        type = POINT;
        return point;
    }

    @Test
    void aGetCarriesTheSelectedFields() {
        pv.post(Events.ALARM, sample -> sample.setAlarm(Alarm.of(Severity.MAJOR, Condition.HIHI)));
        client.init(GET, "field(value,alarm.message,timeStamp,nosuch)");

        assertThat(get())
                .isEqualTo(Map.of(
                        "value",
                        1.5,
                        "alarm.message",
                        "HIHI",
                        "timeStamp.secondsPastEpoch",
                        1_700_000_000L,
                        "timeStamp.nanoseconds",
                        123_456_789,
                        "timeStamp.userTag",
                        5));
    }

    @Test
    void theSameRequestBytesFollowARedefinedType() {
        for (String field : List.of("value", "alarm.status")) {
            StructureType selection = Request.parse(field).toStructure().type();
            client.request(
                    PvaCommand.RPC, 0, out -> out.writeByte(0xfd).writeShort(1).writeType(selection));
            client.reply(PvaCommand.RPC, 0);
            client.request(GET, Sub.INIT, out -> out.writeByte(0xfe).writeShort(1));
            client.reply(GET, Sub.INIT);

            client.request(GET, Sub.DESTROY);
            assertThat(result(GET, Sub.DESTROY)).containsOnlyKeys(field);
        }
    }

    @Test
    void aRequestThatSelectsNothingOrAnArrayOperationIsRefused() {
        assertThat(client.init(GET, "field(nosuch)").message()).contains("none of the fields");
        assertThat(client.init(PvaCommand.ARRAY, "").message()).contains("not supported");
    }

    @ParameterizedTest
    @EnumSource
    void everyScalarTypeGoesBothWays(ScalarType scalar) {
        pvs.add("typed", new FakePv(Description.scalar(scalar, "any"), scalar.defaultValue()));
        client.open("typed");
        type = NormativeTypes.scalar(scalar);
        client.init(PUT, "");

        put(PUT, "value", scalar.box(-1));
        assertThat(client.reply(PUT, 0).readStatus()).isEqualTo(PvaStatus.OK);

        client.request(PUT, Sub.GET);
        assertThat(result(PUT, Sub.GET)).containsEntry("value", scalar.box(-1)).containsEntry("display.units", "");
    }

    @Test
    void onlyTheValueOfAPlainChannelIsWritten() {
        client.init(PUT, "");
        put(PUT, "display.units", "km");

        assertThat(message(PvaStatus.Kind.WARNING)).contains("only its value can be written");
        assertThat(client.reply(PUT, 0).readStatus()).isEqualTo(PvaStatus.OK);
        assertThat(pv.value()).isEqualTo(1.5);
    }

    @Test
    void aGetThatProcessesWaitsForTheResultAndCountsAsAWrite() {
        var processing = new CompletableFuture<Void>();
        pv.completion = processing;
        client.init(GET, "record[process=true]field(value)");

        client.request(GET, 0);
        assertThat(client.isQuiet()).isTrue();
        processing.complete(null);
        assertThat(result(GET, 0)).containsEntry("value", 2.5);

        pv.rights = Rights.READ;
        client.request(GET, 0);
        assertThat(client.reply(GET, 0).readStatus().message()).isEqualTo("no write access");
        assertThat(pv.value()).isEqualTo(2.5);
    }

    @Test
    void aPutGetAnswersWithTheNewValue() {
        client.init(PvaCommand.PUT_GET, "putField(value)getField(value)");
        put(PvaCommand.PUT_GET, "value", 4);

        assertThat(result(PvaCommand.PUT_GET, 0)).isEqualTo(Map.of("value", 4.0));
    }

    @Test
    void aRequestWithTheDestroyBitIsTheLast() {
        client.init(PvaCommand.PROCESS, "");
        client.request(PvaCommand.PROCESS, Sub.DESTROY);
        client.request(PvaCommand.PROCESS, 0);

        assertThat(client.reply(PvaCommand.PROCESS, Sub.DESTROY).readStatus()).isEqualTo(PvaStatus.OK);
        assertThat(client.reply(PvaCommand.PROCESS, 0).readStatus()).isEqualTo(PvaFailures.NO_SUCH_REQUEST);
        assertThat(pv.value()).isEqualTo(2.5);
    }

    @Test
    void aCancelledPutIsNotAnsweredAndTheNextIs() {
        var cancelled = new CompletableFuture<Void>();
        var failing = new CompletableFuture<Void>();
        client.init(PUT, "record[block=true]");
        pv.completion = cancelled;
        put(PUT, "value", 2);
        client.send(
                PvaCommand.CANCEL_REQUEST,
                out -> out.writeInt(client.channelId()).writeInt(Conversation.REQUEST_ID));
        pv.completion = failing;
        put(PUT, "value", 3);

        cancelled.complete(null);
        assertThat(client.isQuiet()).isTrue();
        failing.completeExceptionally(new ChannelException("the supply is off"));
        assertThat(client.reply(PUT, 0).readStatus()).isEqualTo(PvaStatus.error("the supply is off"));
    }

    @Test
    void aValueOfTheWrongTypeFailsTheGetAndNotTheConnection() {
        FakePv point = openPoint();
        client.init(GET, "");
        point.post(Events.VALUE, sample -> sample.setValue(Map.of("z", 1)));
        client.request(GET, 0);
        assertThat(client.reply(GET, 0).readStatus().message()).contains("not of the type");

        point.post(Events.VALUE, sample -> sample.setValue(POINT.create(3, 4)));
        assertThat(get()).isEqualTo(Map.of("x", 3, "y", 4));
    }

    @Test
    void anUpdateCarriesWhatItsEventsChanged() {
        assertThat(subscribe("field(value,alarm.severity,display.units)"))
                .containsOnlyKeys("value", "alarm.severity", "display.units");

        pv.post(2);
        assertThat(update()).containsOnlyKeys("value");
        pv.post(Events.ALARM, sample -> {});
        assertThat(update()).containsOnlyKeys("value", "alarm.severity");
        pv.post(Events.PROPERTY, sample -> {});
        assertThat(update()).containsOnlyKeys("display.units");
    }

    @Test
    void aPutsUpdatesComeBeforeItsReply() {
        subscribe("field(value)");
        client.requestId++;
        client.init(PUT, "field(value)");
        put(PUT, "value", 2.0);
        client.expect(MONITOR);
        assertThat(client.reply(PUT, 0).readStatus()).isEqualTo(PvaStatus.OK);
    }

    @Test
    void aRestartedMonitorBeginsWithThePresentValue() {
        subscribe("field(value,display.units)");
        client.request(MONITOR, Sub.START_STOP);
        pv.post(2);
        assertThat(client.isQuiet()).isTrue();

        client.request(MONITOR, Sub.START);
        assertThat(update()).isEqualTo(Map.of("value", 2.0, "display.units", ""));
    }

    @Test
    void aPipelineWaitsForCreditAndSquashesMeanwhile() {
        Structure request =
                Request.parse("record[pipeline=true,queueSize=2]field(value)").toStructure();
        client.request(
                MONITOR,
                Sub.INIT | Sub.PIPELINE,
                out -> out.writeTypedStructure(request).writeInt(1));
        client.reply(MONITOR, Sub.INIT);
        client.request(MONITOR, Sub.START);
        assertThat(update()).containsEntry("value", 1.5);
        IntStream.rangeClosed(2, 100).forEach(pv::post);
        assertThat(client.isQuiet()).isTrue();

        client.request(MONITOR, Sub.PIPELINE, out -> out.writeInt(5));

        assertThat(update()).containsEntry("value", 2.0);
        MessageReader squashed = client.reply(MONITOR, 0);
        assertThat(fields(squashed)).containsEntry("value", 100.0);
        assertThat(squashed.readChangeSet().paths(type)).containsExactly("value");
        assertThat(client.isQuiet()).isTrue();
    }

    @Test
    void squashedChangesToAStructureAreMerged() {
        FakePv point = openPoint();
        subscribe("record[queueSize=2]");

        for (var change : List.of(Map.entry("x", 5), Map.entry("y", 6), Map.entry("x", 7), Map.entry("x", 8))) {
            point.post(
                    Events.VALUE,
                    sample -> sample.setStructure(
                            sample.getStructure().with(change.getKey(), change.getValue()),
                            ChangeSet.of(POINT, change.getKey())));
        }

        assertThat(update()).isEqualTo(Map.of("x", 5));
        MessageReader squashed = client.reply(MONITOR, 0);
        assertThat(fields(squashed)).isEqualTo(Map.of("x", 8, "y", 6));
        assertThat(squashed.readChangeSet().paths(POINT)).containsExactly("x");
    }

    @Test
    void aChangeOutsideTheSelectionSendsNothing() {
        FakePv point = openPoint();
        assertThat(subscribe("field(y)")).isEqualTo(Map.of("y", 2));

        point.post(Events.VALUE, sample -> sample.setStructure(POINT.create(9, 2), ChangeSet.of(POINT, "x")));

        assertThat(client.isQuiet()).isTrue();
    }

    @Test
    void aMonitorRestsWhileItsClientMayNotRead() {
        subscribe("field(value)");

        pv.grant(Rights.NONE);
        assertThat(announcedAccess()).isZero();
        assertThat(message(PvaStatus.Kind.ERROR)).contains("no read access");
        pv.post(2);
        assertThat(client.isQuiet()).isTrue();

        pv.grant(Rights.READ);
        assertThat(announcedAccess()).isEqualTo(PvaCommand.Access.RPC);
        assertThat(update()).containsEntry("value", 2.0);
    }

    @Test
    void noUpdateOvertakesTheNoticeThatTheRightToReadHasGone() {
        subscribe("field(value)");

        pv.rights = Rights.NONE;
        pv.post(3);
        assertThat(client.isQuiet()).isTrue();

        pv.grant(Rights.READ);
        assertThat(announcedAccess()).isEqualTo(PvaCommand.Access.RPC);
        assertThat(update()).containsEntry("value", 3.0);
    }

    @Test
    void aMonitorThatIsOpenedWithoutTheRightToReadStartsWhenItGetsIt() {
        pv.grant(Rights.NONE);
        assertThat(announcedAccess()).isZero();
        client.init(MONITOR, "field(value)");
        client.request(MONITOR, Sub.START);
        assertThat(message(PvaStatus.Kind.ERROR)).contains("no read access");
        assertThat(client.isQuiet()).isTrue();

        pv.grant(Rights.READ);
        assertThat(announcedAccess()).isEqualTo(PvaCommand.Access.RPC);
        assertThat(update()).containsEntry("value", 1.5);
    }

    private String message(PvaStatus.Kind level) {
        MessageReader in = client.expect(PvaCommand.MESSAGE);
        in.skip(Integer.BYTES);
        assertThat(in.readByte()).isEqualTo(level.code());
        return in.readString();
    }

    private int announcedAccess() {
        MessageReader in = client.expect(PvaCommand.ACL_CHANGE);
        assertThat(in.readInt()).isEqualTo(Conversation.CLIENT_ID);
        return in.readByte();
    }
}
