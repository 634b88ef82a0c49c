package io.kicker.ioc.internal.record.engine;

/** Something that is done to a record, under its lock. */
@FunctionalInterface
public interface Step {
    void run(DbRecord record);

    /** This step and then another, as one. Neither may use a link that can process its target. */
    default Step andThen(Step next) {
        return record -> {
            run(record);
            next.run(record);
        };
    }
}
