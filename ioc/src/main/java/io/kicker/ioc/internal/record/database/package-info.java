/** A database of records: loaded from files, started, and served as channels. */
@NullMarked
package io.kicker.ioc.internal.record.database;

import org.jspecify.annotations.NullMarked;
