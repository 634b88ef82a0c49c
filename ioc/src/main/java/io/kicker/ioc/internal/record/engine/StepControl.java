package io.kicker.ioc.internal.record.engine;

/** What a step may ask of the processing that runs it. The methods need the record's lock. */
public interface StepControl {
    /** Has processing wait after the present step, without the lock, until {@link DbRecord#resume}. */
    void suspend();

    /** As {@link #suspend}, but processing resumes with the present step, which then finds {@link #isRepeating}. */
    void suspendAndRepeat();

    boolean isRepeating();

    /** Waits after the present step. With no delay, it waits only until whatever processed this record has finished. */
    void pause(double seconds);

    /** Lets the present step do the work of the next. If that work asks to be repeated, it is the next that runs. */
    void skipStep();

    /** Makes the present turn of a {@linkplain Sequence#each loop} its last. */
    void leaveLoop();

    /** Ends processing after the present step, without the forward link. A put with completion goes on waiting. */
    void stop();

    /** Notes that the record could not reach its device or link, which fails the put or link that processed it. */
    void fail();

    /** Holds PACT at 1 so that an idle record is not processed, or releases it. It does nothing during processing. */
    void park(boolean parked);
}
