package io.kicker.services.demo.shared;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * One device of the ring. The ring has 30 cells of six girders, and each girder carries one device of each kind.
 *
 * @param girder counted from 0 around the whole ring
 */
record Element(Kind kind, int girder) {
    static final int GIRDERS_PER_CELL = 6;
    static final int GIRDERS = 30 * GIRDERS_PER_CELL;
    static final double CIRCUMFERENCE_METRES = 792;

    enum Kind {
        QUAD(0.2),
        HCOR(0.4),
        VCOR(0.5),
        BPM(0.8);

        private final double placeOnGirder;

        Kind(double placeOnGirder) {
            this.placeOnGirder = placeOnGirder;
        }

        List<Element> all() {
            return IntStream.range(0, GIRDERS)
                    .mapToObj(girder -> new Element(this, girder))
                    .toList();
        }
    }

    String cell() {
        return String.format(Locale.ROOT, "C%02d", girder / GIRDERS_PER_CELL + 1);
    }

    String name() {
        return kind.name() + (girder % GIRDERS_PER_CELL + 1);
    }

    String pv(String suffix) {
        return "SR:" + cell() + ":" + name() + ":" + suffix;
    }

    /** How far round the ring it is, from 0 to 1. */
    double turnFraction() {
        return (girder + kind.placeOnGirder) / GIRDERS;
    }

    double metres() {
        return turnFraction() * CIRCUMFERENCE_METRES;
    }
}
