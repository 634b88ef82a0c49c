/** What a put of a Java value means for a structure. */
package io.kicker.pvdata.internal.put;
