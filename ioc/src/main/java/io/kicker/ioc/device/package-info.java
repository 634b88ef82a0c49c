/** The plug-in interfaces by which records reach hardware and routines written in Java. */
@NullMarked
package io.kicker.ioc.device;

import org.jspecify.annotations.NullMarked;
