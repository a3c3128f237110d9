/** Checks a job, builds Flink's graph for it, and follows it to its end. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.job;
