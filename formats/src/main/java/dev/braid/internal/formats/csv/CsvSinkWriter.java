package dev.braid.internal.formats.csv;

import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.write.Destination;
import dev.braid.internal.formats.write.OutputBuffers;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the rows of queries whose columns are all known beforehand, under one header. */
public final class CsvSinkWriter implements SinkWriter {
    private final Destination destination;
    private final CsvStyle style;
    private final Environment environment;
    private final OutputColumns columns = new OutputColumns();
    private final OutputBuffers buffers = new OutputBuffers();

    /** For each query, the slot of each column in its rows, or -1. */
    private final List<int[]> slotsOfColumns = new ArrayList<>();

    private boolean started;
    private long guardedCells;

    private CsvSinkWriter(
            Destination destination, List<Layout.Columns> layouts, CsvStyle style, Environment environment) {
        this.destination = destination;
        this.style = style;
        this.started = destination.isContinued();
        this.environment = environment;
        for (Layout.Columns layout : layouts) {
            columns.addAll(layout.names());
        }
        for (Layout.Columns layout : layouts) {
            int[] slots = new int[columns.names().size()];
            Arrays.fill(slots, -1);
            for (int slot = 0; slot < layout.names().size(); slot++) {
                slots[columns.add(layout.names().get(slot))] = slot;
            }
            slotsOfColumns.add(slots);
        }
    }

    /** A writer for any layouts. With a document among them, nothing is written until the last row is known. */
    public static SinkWriter of(
            Destination destination, List<Layout> layouts, CsvStyle style, Environment environment) {
        List<Layout.Columns> known = new ArrayList<>();
        for (Layout layout : layouts) {
            if (!(layout instanceof Layout.Columns columns)) {
                return new SpoolingCsvWriter(destination, layouts, style, environment);
            }
            known.add(columns);
        }
        return new CsvSinkWriter(destination, known, style, environment);
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        int[] slots = slotsOfColumns.get(query);
        ByteOutput out = buffers.take(rows.sizeInBytes());
        CsvEncoder encoder = new CsvEncoder(out, style);
        for (int at = 0; at < rows.sizeInBytes(); ) {
            at += encodeRow(rows, at, slots, encoder);
        }
        return new Encoded(out, encoder.guardedCells());
    }

    @Override
    public void flush() {
        start();
        destination.flush();
    }

    @Override
    public void finish() {
        start();
        destination.finish();
        style.warnOfGuarded(guardedCells, environment);
    }

    @Override
    public void close() {
        destination.close();
    }

    private static int encodeRow(RowBuffer rows, int at, int[] slots, CsvEncoder encoder) {
        Row row = rows.rowAt(at);
        encoder.beginRow();
        for (int slot : slots) {
            if (slot >= 0) {
                encoder.cell(row, slot);
            }
            encoder.endCell();
        }
        encoder.endRow();
        return row.sizeInBytes();
    }

    private void start() {
        if (!started) {
            started = true;
            ByteOutput out = new ByteOutput(256);
            CsvEncoder encoder = new CsvEncoder(out, style);
            encoder.header(columns.names());
            guardedCells += encoder.guardedCells();
            destination.write(out.array(), 0, out.size());
        }
    }

    private final class Encoded implements Parcel {
        private final ByteOutput out;
        private final long guarded;

        Encoded(ByteOutput out, long guarded) {
            this.out = out;
            this.guarded = guarded;
        }

        @Override
        public void deliver() {
            start();
            guardedCells += guarded;
            destination.write(out.array(), 0, out.size());
            buffers.give(out);
        }
    }
}
