/** Base's channel filters, which follow a field's name and thin out or reshape what is read from it. */
@NullMarked
package io.kicker.ioc.internal.serving.filter;

import org.jspecify.annotations.NullMarked;
