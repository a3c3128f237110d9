package dev.braid.internal.flink.task;

import dev.braid.connector.Commons;
import dev.braid.connector.Environment;
import dev.braid.connector.Limits;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A task has no terminal. Its warnings go to the cluster's log, and by way of the tally to the client. */
record TaskEnvironment(Limits limits, Commons commons) implements Environment {
    private static final Logger LOG = LoggerFactory.getLogger("dev.braid");

    @Override
    public void warn(String warning) {
        LOG.warn("{}", warning);
    }

    @Override
    public void log(String message) {
        LOG.info("{}", message);
    }
}
