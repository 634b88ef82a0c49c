package io.kicker.services.finder.internal.json;

import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import java.util.ArrayList;
import java.util.List;

/** A channel, property or tag as a client sent it. They nest in each other, and whatever was left out is empty. */
public record JsonEntry(
        String name,
        String owner,
        String value,
        List<JsonEntry> properties,
        List<JsonEntry> tags,
        List<JsonEntry> channels) {
    public Item toItem() {
        var labels = new ArrayList<Label>();
        properties.forEach(property -> labels.add(Label.property(property.name, property.value)));
        tags.forEach(tag -> labels.add(Label.tag(tag.name)));
        return new Item(name, owner, labels);
    }

    /** The label as this channel carries it: a tag always, and a property with the value given here, if any. */
    public Label label(LabelKey key) {
        String given = key.isTag() ? null : toItem().valueOf(key);
        return new Label(key, given == null ? "" : given);
    }
}
