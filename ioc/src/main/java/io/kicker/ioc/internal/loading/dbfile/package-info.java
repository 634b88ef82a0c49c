/** Reads database and substitutions files, and knows nothing of records. */
@NullMarked
package io.kicker.ioc.internal.loading.dbfile;

import org.jspecify.annotations.NullMarked;
