/** The demo: a simulated storage ring. */
@NullMarked
package io.kicker.services.demo.shared;

import org.jspecify.annotations.NullMarked;
