/** A canvas as a running job, and what is kept of it to look at. */
@NullMarked
package dev.braid.internal.server.canvas.run;

import org.jspecify.annotations.NullMarked;
