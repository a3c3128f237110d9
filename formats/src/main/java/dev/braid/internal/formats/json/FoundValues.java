package dev.braid.internal.formats.json;

import dev.braid.connector.Selection;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.CellType;
import dev.braid.row.RowBuilder;
import java.util.Arrays;

/** Where the selected values of one record lie, by {@linkplain FieldTargets target}, until all of it is checked. */
final class FoundValues {
    private final int[] kinds;
    private final int[] starts;
    private final int[] ends;
    private final boolean wholeRecord;
    private final ByteOutput compacted = new ByteOutput(256);

    FoundValues(Selection selection) {
        int targets = 2 * selection.fields().size();
        kinds = new int[targets];
        starts = new int[targets];
        ends = new int[targets];
        wholeRecord = selection.wholeRecord();
    }

    /** Notes a value, with its quotes if it has any, in place of an earlier one of that name. */
    void put(int[] targets, int kind, int from, int to) {
        for (int target : targets) {
            kinds[target] = kind;
            starts[target] = from;
            ends[target] = to;
        }
    }

    void clear() {
        Arrays.fill(kinds, JsonScanner.ABSENT);
    }

    /** Adds the cells of the record that lies between {@code from} and {@code to}, and forgets them. */
    void moveTo(RowBuilder row, byte[] bytes, int from, int to, boolean hasSpace) {
        for (int exact = 0; exact < kinds.length; exact += 2) {
            addCell(row, bytes, kinds[exact] != JsonScanner.ABSENT ? exact : exact + 1, hasSpace);
            kinds[exact] = JsonScanner.ABSENT;
            kinds[exact + 1] = JsonScanner.ABSENT;
        }
        if (wholeRecord) {
            addJson(row, bytes, from, to, hasSpace);
        }
    }

    private void addCell(RowBuilder row, byte[] bytes, int target, boolean hasSpace) {
        int kind = kinds[target];
        if (kind == JsonScanner.NESTED) {
            addJson(row, bytes, starts[target], ends[target], hasSpace);
        } else if (kind <= JsonScanner.NULL) {
            row.add(JsonScanner.cellType(kind), bytes, 0, 0);
        } else {
            int quote = kind >= JsonScanner.PLAIN_STRING ? 1 : 0;
            row.add(JsonScanner.cellType(kind), bytes, starts[target] + quote, ends[target] - quote);
        }
    }

    private void addJson(RowBuilder row, byte[] bytes, int from, int to, boolean hasSpace) {
        if (hasSpace) {
            JsonStrings.compact(bytes, from, to, compacted);
            row.add(CellType.JSON, compacted.array(), 0, compacted.size());
        } else {
            row.add(CellType.JSON, bytes, from, to);
        }
    }
}
