package io.kicker.channel.internal;

/** A channel whose value may be text of a kind that Channel Access reads in a special way. */
public interface Textual {
    /** Whether its array holds a string's characters, so that any part that is read must end in a NUL. */
    boolean isCharacters();

    /** Whether it is a link's text. Other IOCs' links subscribe to such a field as a double, and expect NaN. */
    boolean isLink();
}
