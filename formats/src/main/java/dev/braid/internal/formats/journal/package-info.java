/** Keeps on disk what a source has acknowledged, until checkpoints no longer need it. */
package dev.braid.internal.formats.journal;
