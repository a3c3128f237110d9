package dev.braid.connector;

import java.util.List;

/** Fetches a source's records by key, for one thread at a time. */
public interface KeyedReader extends AutoCloseable {
    /**
     * At least the records that have these values, none of which is null, in the key's fields. It waits for them,
     * through an outage if need be.
     */
    Chunk find(List<Object> key);

    @Override
    void close();
}
