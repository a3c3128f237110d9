package dev.braid.internal.formats.json;

import dev.braid.connector.Layout;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.row.JsonCells;
import dev.braid.row.Row;
import java.util.Arrays;
import java.util.List;

/** Writes the rows of one layout as compact JSON objects. Any thread may call it. */
public final class JsonEncoder {
    private final boolean isDocument;

    /** For each column, all that comes between the previous value and its own. */
    private final byte[] prefixes;

    private final int[] prefixEnds;

    public JsonEncoder(Layout layout) {
        isDocument = !(layout instanceof Layout.Columns);
        List<String> names = layout instanceof Layout.Columns columns ? columns.names() : List.of();
        prefixEnds = new int[names.size()];
        ByteOutput prefix = new ByteOutput(256);
        for (int slot = 0; slot < prefixEnds.length; slot++) {
            prefix.write(slot == 0 ? '{' : ',');
            JsonWriter.string(names.get(slot), prefix);
            prefix.write(':');
            prefixEnds[slot] = prefix.size();
        }
        prefixes = Arrays.copyOf(prefix.array(), prefix.size() + Words.LOOSE_BYTES);
    }

    public void write(Row row, ByteOutput out) {
        if (isDocument) {
            JsonCells.write(row, 0, out);
            return;
        }
        if (prefixEnds.length == 0) {
            out.write('{');
        }
        int from = 0;
        for (int slot = 0; slot < prefixEnds.length; slot++) {
            out.write(prefixes, from, prefixEnds[slot]);
            from = prefixEnds[slot];
            JsonCells.write(row, slot, out);
        }
        out.write('}');
    }
}
