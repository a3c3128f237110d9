/** Runs an operator that keeps something as one of Flink's. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.step;
