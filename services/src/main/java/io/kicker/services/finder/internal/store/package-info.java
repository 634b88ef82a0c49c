/** The directory in a SQL database: SQLite, PostgreSQL or MariaDB. */
@NullMarked
package io.kicker.services.finder.internal.store;

import org.jspecify.annotations.NullMarked;
