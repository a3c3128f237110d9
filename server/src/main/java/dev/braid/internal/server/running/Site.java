package dev.braid.internal.server.running;

import dev.braid.connector.Commons;
import dev.braid.connector.Limits;
import dev.braid.internal.runtime.work.JobThreads;
import dev.braid.internal.server.catalog.DataFolder;
import java.time.Clock;

/** What all the rules of one server share. */
public record Site(DataFolder data, Limits limits, Commons commons, JobThreads threads, Clock clock, EventLog log) {}
