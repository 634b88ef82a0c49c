package io.kicker.bench.internal.driver;

import java.io.IOException;

/** A value on its way in. A scalar has one element. */
public interface Doubles {
    int length();

    /** Each call must ask for a later element than the last. */
    double at(int index) throws IOException;
}
