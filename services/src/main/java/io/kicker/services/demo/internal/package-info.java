/** The demo: a simulated storage ring. */
@NullMarked
package io.kicker.services.demo.internal;

import org.jspecify.annotations.NullMarked;
