/** The CALC expression language. */
@NullMarked
package io.kicker.ioc.internal.record.calc;

import org.jspecify.annotations.NullMarked;
