package dev.braid.internal.formats.json;

import dev.braid.connector.Selection;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.row.CellType;
import dev.braid.row.RowBuilder;
import org.jspecify.annotations.Nullable;

/** Where the selected values of one record lie, by {@linkplain FieldTargets target}, until all of it is checked. */
final class FoundValues {
    /** One value, with its quotes if it has any. */
    static final class Place {
        private int kind = JsonScanner.ABSENT;
        private int from;
        private int to;

        /** Notes a value in place of an earlier one of that name. */
        void put(int valueKind, int start, int end) {
            kind = valueKind;
            from = start;
            to = end;
        }
    }

    private final Place[] places;
    private final Place unwanted = new Place();
    private final boolean wholeRecord;
    private final ByteOutput compacted = new ByteOutput(256);

    FoundValues(Selection selection) {
        places = new Place[2 * selection.fields().size()];
        for (int target = 0; target < places.length; target++) {
            places[target] = new Place();
        }
        wholeRecord = selection.wholeRecord();
    }

    /** The one place that a value with these targets has to be noted in; null if there are more. */
    @Nullable
    Place placeOf(int[] targets) {
        return targets.length == 0 ? unwanted : targets.length == 1 ? places[targets[0]] : null;
    }

    void put(int[] targets, int kind, int from, int to) {
        for (int target : targets) {
            places[target].put(kind, from, to);
        }
    }

    void clear() {
        for (Place place : places) {
            place.kind = JsonScanner.ABSENT;
        }
    }

    /** Adds the cells of the record that lies between {@code from} and {@code to}, and forgets them. */
    void moveTo(RowBuilder row, byte[] bytes, int from, int to, boolean hasSpace) {
        for (int target = 0; target < places.length; target += 2) {
            Place exact = places[target];
            Place loose = places[target + 1];
            addCell(row, bytes, exact.kind != JsonScanner.ABSENT ? exact : loose, hasSpace);
            exact.kind = JsonScanner.ABSENT;
            loose.kind = JsonScanner.ABSENT;
        }
        if (wholeRecord) {
            addJson(row, bytes, from, to, hasSpace);
        }
    }

    private void addCell(RowBuilder row, byte[] bytes, Place place, boolean hasSpace) {
        int kind = place.kind;
        if (kind == JsonScanner.NESTED) {
            addJson(row, bytes, place.from, place.to, hasSpace);
        } else {
            int quote = kind >= JsonScanner.PLAIN_STRING ? 1 : 0;
            boolean isEmpty = kind <= JsonScanner.NULL;
            row.add(
                    JsonScanner.cellType(kind),
                    bytes,
                    isEmpty ? 0 : place.from + quote,
                    isEmpty ? 0 : place.to - quote);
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
