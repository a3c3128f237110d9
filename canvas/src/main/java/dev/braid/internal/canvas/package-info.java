/** Turns a canvas into a script, and says what is wrong with each node. */
@NullMarked
package dev.braid.internal.canvas;

import org.jspecify.annotations.NullMarked;
