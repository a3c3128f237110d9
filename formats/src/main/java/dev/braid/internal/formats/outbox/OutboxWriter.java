package dev.braid.internal.formats.outbox;

import dev.braid.connector.Prepared;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.row.RowBuffer;
import java.util.List;
import java.util.stream.Stream;

/** A sink's writer in a job that keeps state: one that only makes entries of rows, and the outbox that it adds them to. */
public final class OutboxWriter implements SinkWriter {
    private final SinkWriter entries;
    private final Outbox outbox;

    public OutboxWriter(SinkWriter entries, Outbox outbox) {
        this.entries = entries;
        this.outbox = outbox;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        return entries.encode(query, rows);
    }

    @Override
    public void flush() {
        entries.flush();
        outbox.flush();
    }

    @Override
    public long nanosUntilFlush() {
        return Math.min(entries.nanosUntilFlush(), outbox.nanosUntilFlush());
    }

    @Override
    public long unconfirmedRows(int query) {
        return entries.unconfirmedRows(query) + outbox.unconfirmedRows(query);
    }

    @Override
    public List<Refusal> takeRefusals() {
        return Stream.concat(entries.takeRefusals().stream(), outbox.takeRefusals().stream())
                .toList();
    }

    @Override
    public boolean isFull(Runnable whenRoom) {
        return outbox.isFull(whenRoom);
    }

    @Override
    public void endQuery(int query) {
        entries.endQuery(query);
    }

    @Override
    public Prepared prepare(long epoch) {
        // This hands over the rows that were waiting for a message to fill.
        entries.finish();
        return outbox.prepare(epoch);
    }

    @Override
    public void finish() {
        entries.finish();
        outbox.finish();
    }

    @Override
    public void close() {
        outbox.close();
        entries.close();
    }
}
