/** Who may write to the directory. */
@NullMarked
package io.kicker.services.finder.internal.users;

import org.jspecify.annotations.NullMarked;
