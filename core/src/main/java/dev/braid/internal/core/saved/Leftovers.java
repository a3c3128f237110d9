package dev.braid.internal.core.saved;

import dev.braid.connector.Recovery;

/**
 * Looks through what a source or a sink has saved, with no help from its connector, whose settings may be gone. There is
 * one for each way of keeping records, found by {@link java.util.ServiceLoader}.
 */
public interface Leftovers {
    /**
     * Whether it knows this way of saving, and finds records that were taken on and not passed on. It changes nothing.
     *
     * @param type the connector's
     */
    boolean areIn(Recovery saved, String type);
}
