package dev.braid.connector;

/** A kind of output. */
public interface SinkConnector extends Connector {
    /** Checks the set-up as far as it can without changing anything: the job may yet be refused. */
    Sink open(Endpoint endpoint, Environment environment);
}
