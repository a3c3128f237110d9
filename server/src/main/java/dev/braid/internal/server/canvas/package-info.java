/** The canvases that a server keeps, and their files. */
@NullMarked
package dev.braid.internal.server.canvas;

import org.jspecify.annotations.NullMarked;
