/** The record engine: fields, links, locks, scans and the sequence that every record type shares. */
@NullMarked
package io.kicker.ioc.internal.record;

import org.jspecify.annotations.NullMarked;
