/** The commonest record types from outside EPICS Base: those of the busy and calc modules. */
@NullMarked
package io.kicker.ioc.internal.record.synapps;

import org.jspecify.annotations.NullMarked;
