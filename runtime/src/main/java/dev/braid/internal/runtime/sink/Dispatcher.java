package dev.braid.internal.runtime.sink;

import dev.braid.connector.SinkWriter;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Delivers shipments in their order, on whichever thread finishes encoding the one that is next. */
final class Dispatcher {
    private final SinkWriter writer;
    private final Queue<Shipment> undelivered = new ConcurrentLinkedQueue<>();

    Dispatcher(SinkWriter writer) {
        this.writer = writer;
    }

    SinkWriter writer() {
        return writer;
    }

    /** Gives the shipment its place in the order, and returns the task that encodes it. */
    Runnable enqueue(Shipment shipment) {
        undelivered.add(shipment);
        return () -> {
            try {
                shipment.parcel = writer.encode(shipment.query, shipment.rows);
                deliverReady();
            } catch (RuntimeException | Error e) {
                shipment.delivered.fail(e);
            }
        };
    }

    private synchronized void deliverReady() {
        for (Shipment next = undelivered.peek(); next != null; next = undelivered.peek()) {
            SinkWriter.Parcel parcel = next.parcel;
            if (parcel == null) {
                return;
            }
            // If this one fails it stays at the head with no parcel, so nothing is written after the gap.
            next.parcel = null;
            try {
                parcel.deliver();
            } catch (RuntimeException | Error e) {
                next.delivered.fail(e);
                return;
            }
            undelivered.remove();
            next.delivered.succeed();
        }
    }
}
