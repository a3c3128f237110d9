@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.sink;
