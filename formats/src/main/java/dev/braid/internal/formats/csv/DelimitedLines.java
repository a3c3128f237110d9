package dev.braid.internal.formats.csv;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.LongConsumer;

/** Spells values that are already objects as one delimited line. Any thread may call it. */
public record DelimitedLines(byte delimiter, boolean guardsFormulas) {
    /** With no line end. */
    public byte[] line(Collection<?> values) {
        return line(values, guardedCells -> {});
    }

    /** Also says how many cells were guarded. */
    public byte[] line(Collection<?> values, LongConsumer guardedCells) {
        RowBuilder builder = new RowBuilder();
        builder.begin(values.size(), Row.NO_TIME, false);
        values.forEach(builder::addValue);
        Row row = builder.finish();

        ByteOutput out = new ByteOutput(row.sizeInBytes());
        CsvEncoder encoder = new CsvEncoder(out, new CsvStyle("a line", delimiter, guardsFormulas));
        encoder.beginRow();
        for (int slot = 0; slot < row.width(); slot++) {
            encoder.cell(row, slot);
            encoder.endCell();
        }
        encoder.endRow();
        guardedCells.accept(encoder.guardedCells());
        return Arrays.copyOf(out.array(), out.size() - 1);
    }
}
