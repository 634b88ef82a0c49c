/** The expressions of scalcout and transform, which work on strings as well as numbers. */
@NullMarked
package io.kicker.ioc.internal.record.synapps.expression;

import org.jspecify.annotations.NullMarked;
