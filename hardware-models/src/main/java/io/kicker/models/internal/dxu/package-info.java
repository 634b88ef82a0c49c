/** The NSC Data Exchange Unit, between mainframe channels and FDDI. */
@NullMarked
package io.kicker.models.internal.dxu;

import org.jspecify.annotations.NullMarked;
