/** Reads the first records of an input, to say what it holds and how it might be joined. */
@NullMarked
package dev.braid.internal.profile;

import org.jspecify.annotations.NullMarked;
