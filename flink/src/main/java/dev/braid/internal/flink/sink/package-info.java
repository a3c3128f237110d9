/** Leads the connectors' sinks through Flink's checkpoints, on the cluster or at the client. */
@org.jspecify.annotations.NullMarked
package dev.braid.internal.flink.sink;
