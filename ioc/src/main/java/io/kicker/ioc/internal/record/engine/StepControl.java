package io.kicker.ioc.internal.record.engine;

import org.jspecify.annotations.Nullable;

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

    /** As {@link #fail}, for a device. It also fails a put with completion that was made to this record or led to this write. */
    void failTransfer(String cause, boolean write);

    /** Whether the record is idle, and no processing that was put off is still to come. */
    boolean isFree();

    /** Has the record's device told, once, when the record is next {@linkplain RecordDevice#idle idle}. */
    void notifyWhenIdle();

    /** Holds a {@linkplain #isFree free} record active. Whatever would process it does so after {@link #endHold}. */
    void hold();

    /** Ends a hold, and says whether a value was put to the record during it. */
    boolean endHold();

    /** Whether a value has been put to the record since the last {@link #hold} or {@link #forgetPut}. */
    boolean wasValuePut();

    void forgetPut();

    /** Holds PACT at 1 so that an idle record is not processed, or releases it. It does nothing during processing. */
    void park(boolean parked);

    /** What a suspended record waits for, if that is a delay or a write through a link. */
    @Nullable
    String awaited();
}
