package io.kicker.pva.internal.server;

import io.kicker.channel.Channel;
import io.kicker.channel.Sample;
import io.kicker.pva.shared.MessageReader;
import io.kicker.pva.shared.MessageWriter;
import io.kicker.pvdata.ChangeSet;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.StructureType;

/** A structured channel, which is served as its own type. */
record StructureLayout(StructureType type) implements PvaLayout {
    @Override
    public void writeType(MessageWriter out) {
        out.writeType(type);
    }

    @Override
    public FieldSelection plan(Request request) {
        ChangeSet selected = select(request);
        return new Selection(type, selected.has(0) ? selected : selected.leaves(type));
    }

    /** The selected fields are either the whole structure or some of its leaves. */
    private record Selection(StructureType type, ChangeSet selected) implements FieldSelection {
        @Override
        public void writeAll(MessageWriter out, Sample sample, Channel channel) {
            write(out, sample.getStructure(), selected);
        }

        @Override
        public boolean writeChanges(MessageWriter out, Sample update, Channel channel) {
            ChangeSet changes = amongSelected(update.changes());
            write(out, update.getStructure(), changes);
            return !changes.isEmpty();
        }

        @Override
        public void writeOverrun(MessageWriter out, int events, ChangeSet fields) {
            out.writeChangeSet(amongSelected(fields));
        }

        private ChangeSet amongSelected(ChangeSet fields) {
            return selected.has(0) || fields.isEmpty()
                    ? fields
                    : fields.leaves(type).and(selected);
        }

        private void write(MessageWriter out, Structure value, ChangeSet marked) {
            if (!value.type().equals(type)) {
                throw new IllegalStateException("the channel's value is not of the type that it described");
            }
            out.writeChangeSet(marked).writePartial(value, marked);
        }

        @Override
        public Put readPut(MessageReader in, Sample into) {
            ChangeSet marked = in.readChangeSet();
            into.setStructure(in.readPartial(type.defaultValue(), marked), marked.leaves(type));
            return Put.VALUE;
        }
    }
}
