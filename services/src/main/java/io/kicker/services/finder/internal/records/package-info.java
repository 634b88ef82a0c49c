/** An IOC's own records in the directory. */
@NullMarked
package io.kicker.services.finder.internal.records;

import org.jspecify.annotations.NullMarked;
