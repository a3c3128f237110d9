/** What the nodes of a canvas work with while they are being compiled. */
@NullMarked
package dev.braid.internal.canvas.draft;

import org.jspecify.annotations.NullMarked;
