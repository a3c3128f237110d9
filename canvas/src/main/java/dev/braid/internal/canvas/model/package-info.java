/** A canvas as it is stored. */
@NullMarked
package dev.braid.internal.canvas.model;

import org.jspecify.annotations.NullMarked;
