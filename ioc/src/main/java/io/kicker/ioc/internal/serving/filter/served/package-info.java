/** Records' fields with filters, as channels. */
@NullMarked
package io.kicker.ioc.internal.serving.filter.served;

import org.jspecify.annotations.NullMarked;
