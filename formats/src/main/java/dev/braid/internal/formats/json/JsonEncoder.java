package dev.braid.internal.formats.json;

import dev.braid.connector.Layout;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.row.JsonCells;
import dev.braid.row.Row;
import java.util.List;

/** Writes the rows of one layout as compact JSON objects. Any thread may call it. */
public final class JsonEncoder {
    private final boolean isDocument;

    /** For each column, all that comes between the previous value and its own. */
    private final byte[][] prefixes;

    public JsonEncoder(Layout layout) {
        isDocument = !(layout instanceof Layout.Columns);
        List<String> names = layout instanceof Layout.Columns columns ? columns.names() : List.of();
        prefixes = new byte[names.size()][];
        for (int slot = 0; slot < prefixes.length; slot++) {
            ByteOutput prefix = new ByteOutput(32);
            prefix.write(slot == 0 ? '{' : ',');
            JsonWriter.string(names.get(slot), prefix);
            prefix.write(':');
            prefixes[slot] = prefix.toByteArray();
        }
    }

    public void write(Row row, ByteOutput out) {
        if (isDocument) {
            JsonCells.write(row, 0, out);
            return;
        }
        if (prefixes.length == 0) {
            out.write('{');
        }
        for (int slot = 0; slot < prefixes.length; slot++) {
            out.write(prefixes[slot]);
            JsonCells.write(row, slot, out);
        }
        out.write('}');
    }
}
