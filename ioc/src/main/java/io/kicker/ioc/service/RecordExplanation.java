package io.kicker.ioc.service;

import io.kicker.pvdata.Alarm;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Why a record does or does not process, at one moment. It shows names and values whatever the access rules say, so give
 * it only to a client that may read the record, and each item only if the client may read what that leads to.
 *
 * @param processedBy all that processes it, apart from clients' puts
 * @param inputs what it reads, and the links of other records that write to it
 * @param feeds what it writes to or processes, and the records that read it
 * @param time its time stamp, if it has one
 * @param ownTime whether that is when it last ran, rather than a time that TSE or TSEL chose
 * @param holds what keeps it from processing, or from getting its values
 * @param alarmCauses why it is in alarm; empty if it is not
 */
public record RecordExplanation(
        String name,
        String type,
        List<Item> processedBy,
        List<Item> inputs,
        List<Item> feeds,
        Optional<Instant> time,
        boolean ownTime,
        List<Item> holds,
        Alarm alarm,
        List<Item> alarmCauses) {

    /**
     * One fact about the record.
     *
     * @param other the record or remote PV that it leads to; empty if there is none
     * @param text the fact, as a phrase for people
     * @param beyond the further records and PVs that the text names, or whose state it tells
     */
    public record Item(Kind kind, String other, String text, List<String> beyond) {
        /** A fact that reaches no further than {@code other}. */
        public Item(Kind kind, String other, String text) {
            this(kind, other, text, List.of());
        }
    }

    /** What a fact is about. Later releases may add kinds. */
    public enum Kind {
        /** A periodic scan, PINI, or scanning itself. */
        SCAN,
        EVENT,
        /** Device support, with its interrupts. */
        DEVICE,
        LINK,
        /** A link that is not connected. */
        DISCONNECTED,
        DISABLED,
        /** Processing has begun, and waits. */
        ACTIVE,
        /** The IOC runs without something that a record needs. */
        LEFT_OUT,
        /** Only a client would ever process the record. */
        NEVER,
        /** The record's value or settings. */
        VALUE
    }
}
