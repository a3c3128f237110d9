/** The SQL of each type of node, and the fields that it gives. */
@NullMarked
package dev.braid.internal.canvas.nodes;

import org.jspecify.annotations.NullMarked;
