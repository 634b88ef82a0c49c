/** What stands behind a server's public face. */
@NullMarked
package io.kicker.server.shared;

import org.jspecify.annotations.NullMarked;
