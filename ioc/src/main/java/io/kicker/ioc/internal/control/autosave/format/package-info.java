/** The {@code .req} and {@code .sav} files of the EPICS autosave module. It knows nothing of records. */
@NullMarked
package io.kicker.ioc.internal.control.autosave.format;

import org.jspecify.annotations.NullMarked;
