package dev.braid.internal.runtime.sink;

import dev.braid.connector.SinkWriter;
import dev.braid.internal.operators.api.CustomCode;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Delivers shipments in their order, on whichever thread finishes encoding the one that is next. */
final class Dispatcher {
    private final SinkWriter writer;
    private final Queue<Shipment> undelivered = new ConcurrentLinkedQueue<>();

    /** How many parcels have been made that the delivering thread has yet to look for. At zero, none is delivering. */
    private final AtomicInteger requests = new AtomicInteger();

    Dispatcher(SinkWriter writer) {
        this.writer = writer;
    }

    SinkWriter writer() {
        return writer;
    }

    /** Gives the shipment its place in the order, and returns the task that encodes it. */
    Runnable enqueue(Shipment shipment, CustomCode.@Nullable Finisher finisher) {
        undelivered.add(shipment);
        return () -> {
            try {
                shipment.parcel = finisher == null
                        ? writer.encode(shipment.query, shipment.rows)
                        : finisher.finish(shipment.query, shipment.rows, shipment.rowCount, writer);
                deliverReady();
            } catch (RuntimeException | Error e) {
                shipment.delivered.fail(e);
            }
        };
    }

    /** A thread that finds another delivering leaves its parcel to that one, and is free to encode the next. */
    private void deliverReady() {
        if (requests.getAndIncrement() > 0) {
            return;
        }
        for (int served = 1; served > 0; served = requests.addAndGet(-served)) {
            deliverInOrder();
        }
    }

    private void deliverInOrder() {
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
