/** Looks at the files that a command names, and writes the script that does what its options say. */
@NullMarked
package dev.braid.internal.cli.files;

import org.jspecify.annotations.NullMarked;
