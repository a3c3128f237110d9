package dev.braid.row;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonWriter;

/** Writes cells as JSON, copying the bytes wherever they already are JSON. */
public final class JsonCells {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private JsonCells() {}

    public static void write(Row row, int slot, ByteOutput out) {
        switch (row.type(slot)) {
            case MISSING, NULL -> out.write(NULL);
            case BOOLEAN, NUMBER, DOUBLE, JSON -> out.write(row.bytes(), row.start(slot), row.end(slot));
            case PLAIN_TEXT, DATE, DATETIME -> {
                out.write('"');
                out.write(row.bytes(), row.start(slot), row.end(slot));
                out.write('"');
            }
            case TEXT -> JsonWriter.string(row.bytes(), row.start(slot), row.end(slot), out);
            case BYTES, DURATION, ARRAY, OBJECT -> JsonWriter.value(row.value(slot), out);
        }
    }
}
