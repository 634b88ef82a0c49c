/** Device support whose transfers cross a link model. */
@NullMarked
package io.kicker.models.internal.device;

import org.jspecify.annotations.NullMarked;
