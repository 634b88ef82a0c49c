package io.kicker.ioc.internal.record.part;

import static io.kicker.ioc.internal.record.engine.FieldTrait.READ_ONLY;

import io.kicker.ioc.internal.record.engine.ChoiceField;
import io.kicker.ioc.internal.record.engine.Choices;
import io.kicker.ioc.internal.record.engine.Fields;
import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.ioc.internal.record.engine.RecordLink;
import io.kicker.ioc.internal.record.engine.Step;
import io.kicker.pvdata.Events;
import java.util.function.ToIntFunction;

/** Fields such as INAV and OUTV, which show what a link leads to. */
public final class LinkState {
    public static final Choices STATES = Choices.of("Ext PV NC", "Ext PV OK", "Local PV", "Constant");
    public static final int CONSTANT = 3;

    private static final int LOCAL = 2;

    private LinkState() {}

    /** Declares the field for a link. */
    public static void show(Fields fields, LinkField link, String name) {
        follow(fields, link, fields.menu(name, STATES, READ_ONLY), LinkState::of);
    }

    /** Keeps a field with a menu of its own up to date. */
    public static void follow(Fields fields, LinkField link, ChoiceField state, ToIntFunction<RecordLink> choice) {
        Step update = record -> {
            state.set(record, choice.applyAsInt(link.link(record)));
            record.post(state, Events.VALUE);
        };
        fields.onStart(update);
        link.afterPut(update);
        link.onConnection(update);
    }

    /** The choice among {@link #STATES}. */
    public static int of(RecordLink link) {
        boolean constant = link.isConstant() || link.spec().form() == LinkSpec.Form.HARDWARE;
        int external = link.isConnected() ? 1 : 0;
        return constant ? CONSTANT : link.local() != null ? LOCAL : external;
    }
}
