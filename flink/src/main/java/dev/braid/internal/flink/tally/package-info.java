/** Each task's counts, and the one operator that adds them up. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.tally;
