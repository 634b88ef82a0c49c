/** The bytes of pvAccess, shared by its server and its client. */
@NullMarked
package io.kicker.pva.shared;

import org.jspecify.annotations.NullMarked;
