/** Reads users' text files and tables, and replaces files safely. */
@NullMarked
package io.kicker.ioc.file;

import org.jspecify.annotations.NullMarked;
