package dev.braid.internal.flink.source;

import org.apache.flink.api.connector.source.SourceEvent;

/**
 * How far one task's lanes have come or, in the answer, all of the job's.
 *
 * @param furthest the greatest event time, which a silent lane on another task may have to follow
 * @param slowestBusy the least time of the lanes that have records waiting to be read
 * @param wantsAnswer false from a task that is about to end, since Flink fails a job whose event finds no task
 */
record TimeNews(long furthest, long slowestBusy, boolean wantsAnswer) implements SourceEvent {}
