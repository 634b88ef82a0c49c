/** Keeps fields' values in files, and puts them back when the IOC starts. */
@NullMarked
package io.kicker.ioc.internal.control.autosave;

import org.jspecify.annotations.NullMarked;
