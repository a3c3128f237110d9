package dev.braid.internal.formats.json;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.write.Destination;
import dev.braid.internal.formats.write.OutputBuffers;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes an object on each line, either bare or as the elements of one array. */
public final class JsonSinkWriter implements SinkWriter {
    private static final byte[] BETWEEN_ELEMENTS = {',', '\n'};

    private final Destination destination;
    private final boolean asArray;
    private final List<JsonEncoder> encoders = new ArrayList<>();
    private final OutputBuffers buffers = new OutputBuffers();
    private boolean started;

    private JsonSinkWriter(Destination destination, List<Layout> layouts, boolean asArray) {
        this.destination = destination;
        this.asArray = asArray;
        this.started = destination.isContinued();
        for (Layout layout : layouts) {
            encoders.add(new JsonEncoder(layout));
        }
    }

    public static SinkWriter lines(Destination destination, List<Layout> layouts) {
        return new JsonSinkWriter(destination, layouts, false);
    }

    public static SinkWriter array(Destination destination, List<Layout> layouts) {
        return new JsonSinkWriter(destination, layouts, true);
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        JsonEncoder encoder = encoders.get(query);
        ByteOutput out = buffers.take(rows.sizeInBytes());
        for (int at = 0; at < rows.sizeInBytes(); ) {
            at += encodeRow(encoder, rows, at, out);
        }
        return new Encoded(out);
    }

    @Override
    public void flush() {
        destination.flush();
    }

    @Override
    public void finish() {
        if (asArray) {
            byte[] ending = {started ? (byte) '\n' : (byte) '[', ']', '\n'};
            destination.write(ending, 0, ending.length);
        }
        destination.finish();
    }

    @Override
    public void close() {
        destination.close();
    }

    private int encodeRow(JsonEncoder encoder, RowBuffer rows, int at, ByteOutput out) {
        Row row = rows.rowAt(at);
        if (asArray) {
            out.write(BETWEEN_ELEMENTS);
            encoder.write(row, out);
        } else {
            encoder.write(row, out);
            out.write('\n');
        }
        return row.sizeInBytes();
    }

    private final class Encoded implements Parcel {
        private final ByteOutput out;

        Encoded(ByteOutput out) {
            this.out = out;
        }

        @Override
        public void deliver() {
            if (out.size() > 0) {
                if (asArray && !started) {
                    // Only now is it known that no element comes before this one's comma.
                    out.array()[0] = '[';
                }
                started = true;
                destination.write(out.array(), 0, out.size());
            }
            buffers.give(out);
        }
    }
}
