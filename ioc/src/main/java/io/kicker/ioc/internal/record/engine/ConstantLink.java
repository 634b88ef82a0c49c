package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.ChannelException;
import io.kicker.channel.Sample;
import io.kicker.channel.shared.Conversions;
import io.kicker.limit.Settings;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import org.jspecify.annotations.Nullable;

/** A link that is empty, a number, a JSON array or {@code {const: ...}}. */
final class ConstantLink extends RecordLink {
    static final ConstantLink EMPTY = new ConstantLink(LinkSpec.EMPTY, null);

    private final @Nullable Array elements;

    private ConstantLink(LinkSpec spec, @Nullable Array elements) {
        super(spec);
        this.elements = elements;
    }

    /** Null if the text is some other kind of link. */
    static @Nullable ConstantLink of(LinkSpec spec, Settings settings) {
        if (spec.form() == LinkSpec.Form.JSON) {
            Array elements = JsonConstants.ofLink(spec.target(), settings);
            return elements == null ? null : new ConstantLink(spec, elements);
        } else if (spec.form() != LinkSpec.Form.CONSTANT) {
            return null;
        } else if (spec.target().isEmpty()) {
            return EMPTY;
        }
        return new ConstantLink(
                spec, spec.target().startsWith("[") ? JsonConstants.ofArray(spec.target(), settings) : null);
    }

    @Override
    public boolean isConstant() {
        return true;
    }

    @Override
    public boolean load(Sample into, ScalarType wanted) {
        String text = spec().target();
        if (elements != null) {
            into.setArray(elements);
        } else if (text.isEmpty()) {
            return false;
        } else if (wanted.isInteger() && !(wanted == ScalarType.UINT && !Literals.isInteger(text))) {
            try {
                into.setInteger(wanted, Conversions.parseInteger(text, wanted));
            } catch (ChannelException unsuitable) {
                return false;
            }
        } else {
            into.setString(text);
        }
        return true;
    }
}
