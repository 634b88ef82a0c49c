/** The behaviours that record types are composed from, each with the fields that it owns. */
@NullMarked
package io.kicker.ioc.internal.record.part;

import org.jspecify.annotations.NullMarked;
