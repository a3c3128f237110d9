package dev.braid.connector;

import dev.braid.row.RowBuffer;

/** Writes rows in two stages, so that encoding can use every core while the output keeps its order. */
public interface SinkWriter extends AutoCloseable {
    /** Rows that are ready to be written. */
    interface Parcel {
        /** Called once, by one thread at a time, in the order of the rows. */
        void deliver();
    }

    /**
     * Called on any thread, while other rows are being encoded. The rows are lent until it returns.
     *
     * @param query an index into the layouts that the sink was started with
     */
    Parcel encode(int query, RowBuffer rows);

    /** Makes what was delivered visible, because the job is about to wait for input. */
    void flush();

    /** Completes the output after the last parcel. It is not called if the job fails. */
    void finish();

    /** Frees what the writer holds, whether or not it finished. It does not throw. */
    @Override
    void close();
}
