/** How gathers are defined, kept, read, written and monitored. */
@NullMarked
package io.kicker.services.gather.internal;

import org.jspecify.annotations.NullMarked;
