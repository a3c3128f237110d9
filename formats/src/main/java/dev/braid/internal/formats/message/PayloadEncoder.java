package dev.braid.internal.formats.message;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.Row;

/** Writes the rows of one layout as payloads. Any thread may call it. */
public interface PayloadEncoder {
    /** Appends one row's payload, with no line end. */
    void write(Row row, ByteOutput out);
}
