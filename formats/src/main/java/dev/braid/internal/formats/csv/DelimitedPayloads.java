package dev.braid.internal.formats.csv;

import dev.braid.connector.Layout;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.row.Row;

/** Writes a row as the payload of a message: its values in order, with no header and no line end. */
public final class DelimitedPayloads {
    private DelimitedPayloads() {}

    public static void write(Row row, Layout layout, byte delimiter, ByteOutput out) {
        // A program reads a message, not a spreadsheet, so formulas are left as they are.
        CsvEncoder encoder = new CsvEncoder(out, new CsvStyle("a message", delimiter, false));
        encoder.beginRow();
        if (layout instanceof Layout.Columns columns) {
            for (int slot = 0; slot < columns.names().size(); slot++) {
                encoder.cell(row, slot);
                encoder.endCell();
            }
        } else {
            for (JsonMembers members = new JsonMembers(row.bytes(), row.start(0)); members.next(); ) {
                encoder.cell(members.type(), row.bytes(), members.start(), members.end());
                encoder.endCell();
            }
        }
        encoder.endRow();
        out.truncate(out.size() - 1);
    }
}
