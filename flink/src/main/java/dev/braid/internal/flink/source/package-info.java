/** Any of Braid's sources as one of Flink's, with a split for each lane. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.source;
