/** The pvAccess server. */
@NullMarked
package io.kicker.pva.internal.server;

import org.jspecify.annotations.NullMarked;
