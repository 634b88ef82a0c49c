/** Finds models and link files, and gives them their values. */
@NullMarked
package io.kicker.models.internal.catalog;

import org.jspecify.annotations.NullMarked;
