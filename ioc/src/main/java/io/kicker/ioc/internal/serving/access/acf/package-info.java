/** Reads Base's access configuration files. */
@NullMarked
package io.kicker.ioc.internal.serving.access.acf;

import org.jspecify.annotations.NullMarked;
