/** The CALC expression language. */
@NullMarked
package io.kicker.ioc.internal.calc;

import org.jspecify.annotations.NullMarked;
