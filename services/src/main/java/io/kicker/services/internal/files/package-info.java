/** Reading text files as people save them, and replacing files safely. */
@NullMarked
package io.kicker.services.internal.files;

import org.jspecify.annotations.NullMarked;
