/** Access security: the one place where it is decided what a caller may do with a PV. */
@NullMarked
package io.kicker.ioc.internal.serving.access;

import org.jspecify.annotations.NullMarked;
