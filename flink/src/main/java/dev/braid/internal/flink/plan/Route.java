package dev.braid.internal.flink.plan;

import java.util.Set;

/**
 * The way to one input of a step that runs in other tasks than its senders.
 *
 * @param to the index of that step, or {@link Stages#rejectsLog}
 * @param senders the heads of the stages, and the sinks, that send on it
 */
public record Route(int number, int to, int input, Set<Integer> senders) {}
