package dev.braid.internal.server.running;

import dev.braid.connector.Commons;
import dev.braid.connector.Limits;
import dev.braid.internal.runtime.TopicCycles;
import dev.braid.internal.runtime.work.JobThreads;
import dev.braid.internal.server.catalog.DataFolder;
import java.time.Clock;
import java.util.Map;

/**
 * What all the rules and canvases of one server share.
 *
 * @param canvases by their jobs' names, those that are deployed and running. Any thread may use it
 */
public record Site(
        DataFolder data,
        Limits limits,
        Commons commons,
        JobThreads threads,
        Clock clock,
        EventLog log,
        Map<String, TopicCycles.Member> canvases) {}
