/** What every task is told, and the part of the plan that it builds from that. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.task;
