/** The bytes of pvAccess, shared by its server and its client. */
@NullMarked
package io.kicker.pva.internal.wire;

import org.jspecify.annotations.NullMarked;
