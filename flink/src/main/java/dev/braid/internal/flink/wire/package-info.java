/** What goes from task to task, and how it and saved state are serialized. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.wire;
