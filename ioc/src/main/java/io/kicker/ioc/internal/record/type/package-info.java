/** The record types of EPICS Base, each composed from parts. */
@NullMarked
package io.kicker.ioc.internal.record.type;

import org.jspecify.annotations.NullMarked;
