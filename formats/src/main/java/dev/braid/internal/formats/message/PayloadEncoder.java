package dev.braid.internal.formats.message;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows of one layout as payloads. Any thread may call it. */
public interface PayloadEncoder {
    /** Appends one row's payload, with no line end. */
    void write(Row row, ByteOutput out);

    /** A payload for each row. */
    default List<byte[]> encode(RowBuffer rows) {
        List<byte[]> payloads = new ArrayList<>();
        ByteOutput out = new ByteOutput(256);
        for (Row row : rows) {
            out.truncate(0);
            write(row, out);
            payloads.add(out.toByteArray());
        }
        return payloads;
    }
}
