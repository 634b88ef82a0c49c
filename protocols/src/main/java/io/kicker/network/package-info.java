/** Where servers listen and clients search, and the seam for shaping their traffic. */
@NullMarked
package io.kicker.network;

import org.jspecify.annotations.NullMarked;
