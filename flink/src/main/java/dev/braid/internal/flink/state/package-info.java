/** An operator's shelves and values, as a B+ tree for each key in Flink's keyed state. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.state;
