/** What the access rules let a directory tell about records. */
@NullMarked
package io.kicker.services.internal.access;

import org.jspecify.annotations.NullMarked;
