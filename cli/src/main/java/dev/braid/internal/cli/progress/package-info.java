/** Shows how long work is getting on, in a line at the foot of a terminal. */
@NullMarked
package dev.braid.internal.cli.progress;

import org.jspecify.annotations.NullMarked;
