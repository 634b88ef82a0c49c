/** Records' fields with filters, as channels. */
@NullMarked
package io.kicker.ioc.internal.filter.served;

import org.jspecify.annotations.NullMarked;
