/** Decides how each step is spread over tasks, and cuts the plan into stages. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.plan;
