package io.kicker.network.shared;

/** Tells how much more the heap can hold. */
public interface FreeHeap {
    FreeHeap OF_JVM = new FreeHeap() {
        @Override
        public long atLeast() {
            Runtime runtime = Runtime.getRuntime();
            return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        }

        @Override
        public long afterCollection() {
            System.gc();
            return atLeast();
        }
    };

    /** It counts garbage as used, and costs nothing. */
    long atLeast();

    /** It takes a whole collection, which may pause every thread. */
    long afterCollection();
}
