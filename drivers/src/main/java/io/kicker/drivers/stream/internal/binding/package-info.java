/** Joins a protocol's formats to the fields of records, as StreamDevice's manual says for each type of record. */
@NullMarked
package io.kicker.drivers.stream.internal.binding;

import org.jspecify.annotations.NullMarked;
