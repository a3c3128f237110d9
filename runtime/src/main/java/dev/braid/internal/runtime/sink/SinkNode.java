package dev.braid.internal.runtime.sink;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.internal.runtime.flow.Receiver;
import dev.braid.internal.runtime.work.Workers;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches, which the workers encode side by side and deliver in order. */
public final class SinkNode implements Receiver, AutoCloseable {
    private static final int BATCH_BYTES = 128 << 10;

    private final Sink sink;
    private final List<Layout> layouts;
    private final Workers workers;
    private final int mostInFlight;
    private final RowBuffer[] filling;
    private final Deque<Shipment> inFlight = new ArrayDeque<>();
    private @Nullable Dispatcher dispatcher;
    private long written;

    public SinkNode(Sink sink, List<Layout> layouts, Workers workers, int mostInFlight) {
        this.sink = sink;
        this.layouts = layouts;
        this.workers = workers;
        this.mostInFlight = mostInFlight;
        this.filling = new RowBuffer[layouts.size()];
        Arrays.setAll(filling, query -> new RowBuffer());
    }

    /** The first call that changes anything outside the job. */
    public void start() {
        dispatcher = new Dispatcher(sink.start(layouts));
    }

    @Override
    public void accept(int query, Row row) {
        written++;
        filling[query].add(row);
        if (filling[query].sizeInBytes() >= BATCH_BYTES) {
            ship(query);
        }
    }

    @Override
    public void advance(int query, long time) {
        // A sink holds nothing back for time.
    }

    /** Writes out every row so far, for the job is about to wait. */
    public void flush() {
        deliverAll();
        requireNonNull(dispatcher).writer().flush();
    }

    public void finish() {
        deliverAll();
        requireNonNull(dispatcher).writer().finish();
    }

    public long written() {
        return written;
    }

    @Override
    public void close() {
        if (dispatcher != null) {
            dispatcher.writer().close();
        }
    }

    private void ship(int query) {
        Shipment shipment = new Shipment(query, filling[query]);
        inFlight.add(shipment);
        workers.execute(requireNonNull(dispatcher).enqueue(shipment));
        filling[query] = inFlight.size() > mostInFlight ? reclaimOldest() : new RowBuffer();
    }

    /** Waiting here is how a slow output slows the whole job. */
    private RowBuffer reclaimOldest() {
        Shipment oldest = inFlight.remove();
        workers.helpUntil(oldest.delivered);
        oldest.rows.clear();
        return oldest.rows;
    }

    private void deliverAll() {
        for (int query = 0; query < filling.length; query++) {
            if (filling[query].sizeInBytes() > 0) {
                ship(query);
            }
        }
        while (!inFlight.isEmpty()) {
            reclaimOldest();
        }
    }
}
