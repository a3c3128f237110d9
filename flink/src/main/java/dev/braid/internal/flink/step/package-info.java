@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.step;
