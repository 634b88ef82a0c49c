/**
 * The record engine: what every record type shares. It is one package because its parts reach into {@link DbRecord}'s
 * state, which is hidden from everything else.
 *
 * <ul>
 *   <li>A type: {@link RecordType}, its {@link Fields} and its {@link Sequence} of steps. A {@link RecordField} describes a
 *       field for the whole type; only the values are in each record.
 *   <li>Links: {@link LinkField} holds a {@link RecordLink} made from a {@link LinkSpec}. Linked records share a {@link
 *       LockSet}.
 *   <li>Running: {@link Engine} has the {@link RecordDirectory} and the {@link Scans}; {@link Processor} has a record's place
 *       in the steps, and {@link StepRunner} runs them.
 * </ul>
 *
 * <p>A client's put comes from {@code database.RecordChannel} to a {@link FieldWriter}, which takes the lock, stores
 * the value by {@link DbRecord#put} and has the record processed. What that {@linkplain DbRecord#post posts}, each
 * {@link FieldSubscription} hands to its subscriber, still under the lock. A server's subscriber only queues it for the event loop.
 */
@NullMarked
package io.kicker.ioc.internal.record.engine;

import org.jspecify.annotations.NullMarked;
