package io.kicker.bench.internal.harness;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Counts the operations in a call of a benchmark that does many at once. JMH shows it as {@code :operations}. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.OPERATIONS)
public class OperationCount {
    public long operations;
}
