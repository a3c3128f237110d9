package dev.braid.internal.formats.send;

import dev.braid.connector.Layout;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.row.RowBuffer;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Makes messages of rows, as the {@link SendSettings} say, and hands them to a transport in order. */
public final class MessageWriter implements SinkWriter {
    private final Transport transport;
    private final List<Composer> composers = new ArrayList<>();
    private final List<Gatherer> gatherers = new ArrayList<>();
    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();

    /**
     * It may refuse the layouts, so a transport should connect only afterwards.
     *
     * @param addresses the connector's properties that may be templates, whose values each message then has
     */
    public MessageWriter(
            SendSettings settings, List<Layout> layouts, List<Address> addresses, Clock clock, Transport transport) {
        this.transport = transport;
        for (int query = 0; query < layouts.size(); query++) {
            Composer composer = new Composer(query, layouts.get(query), settings, addresses, transport, refusals::add);
            composers.add(composer);
            gatherers.add(new Gatherer(query, layouts.get(query), settings, composer, clock, transport));
        }
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Refusal> failed = new ArrayList<>();
        List<Piece> pieces = composers.get(query).pieces(rows, failed::add);
        return () -> deliver(query, pieces, failed);
    }

    @Override
    public synchronized void flush() {
        gatherers.forEach(Gatherer::flush);
        transport.flush();
    }

    @Override
    public synchronized long nanosUntilFlush() {
        long nanos = transport.nanosUntilFlush();
        for (Gatherer gatherer : gatherers) {
            nanos = Math.min(nanos, gatherer.nanosUntilDue());
        }
        // A transport may have refused rows since the job last asked, which it does after a flush.
        return refusals.isEmpty() ? nanos : 0;
    }

    @Override
    public long unconfirmedRows(int query) {
        return gatherers.get(query).lingeringRows() + transport.unconfirmedRows(query);
    }

    @Override
    public List<Refusal> takeRefusals() {
        List<Refusal> taken = new ArrayList<>();
        for (Refusal refusal = refusals.poll(); refusal != null; refusal = refusals.poll()) {
            taken.add(refusal);
        }
        return taken;
    }

    @Override
    public boolean isFull(Runnable whenRoom) {
        return transport.isFull(whenRoom);
    }

    @Override
    public synchronized void promiseTime(int query, String field, long epochNanos) {
        gatherers.get(query).promiseTime(field, epochNanos);
    }

    @Override
    public synchronized void endQuery(int query) {
        gatherers.get(query).sendWaiting();
        transport.endQuery(query);
    }

    @Override
    public synchronized void finish() {
        gatherers.forEach(Gatherer::sendWaiting);
        transport.finish();
    }

    /** It takes no lock, since closing is what frees a delivery that waits. */
    @Override
    public void close() {
        transport.close();
    }

    private synchronized void deliver(int query, List<Piece> pieces, List<Refusal> failed) {
        refusals.addAll(failed);
        gatherers.get(query).add(pieces);
    }
}
