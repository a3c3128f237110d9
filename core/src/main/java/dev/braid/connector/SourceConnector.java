package dev.braid.connector;

/** A kind of input. */
public interface SourceConnector extends Connector {
    /** Checks the set-up and looks at the input, without using any of it up. */
    Source open(Endpoint endpoint, Environment environment);
}
