/** The plug-in interface for link models, and the event engine that they are built on. */
@NullMarked
package io.kicker.models;

import org.jspecify.annotations.NullMarked;
