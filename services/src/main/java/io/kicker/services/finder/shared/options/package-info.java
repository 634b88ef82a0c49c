/** What users say about imports and about who may write. It is not public API. */
@NullMarked
package io.kicker.services.finder.shared.options;

import org.jspecify.annotations.NullMarked;
