/** The gather service, which serves many PVs as one. */
@NullMarked
package io.kicker.services.gather;

import org.jspecify.annotations.NullMarked;
