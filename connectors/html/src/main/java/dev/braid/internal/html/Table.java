package dev.braid.internal.html;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.internal.formats.report.RowMarks;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One query's rows, as many as the page has room for. {@code table.js} says how they are laid out. */
final class Table {
    private static final int MOST_COLUMNS = 500;
    private static final int MOST_CELL_CHARACTERS = 2000;

    private record Judged(Row row, RowMarks marks, Status status) {}

    private record Members(int index, KeptRows.Group rows) {}

    private final Layout layout;
    private final KeptRows room;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<Status, Members> groups = new LinkedHashMap<>();

    /** The columns with something other than a number. */
    private final BitSet wordy = new BitSet();

    private @Nullable Lineage lineage;
    private boolean lacksColumns;
    private long count;

    Table(Layout layout, KeptRows room) {
        this.layout = layout;
        this.room = room;
        if (layout instanceof Layout.Columns named) {
            named.names().forEach(this::indexOf);
        }
    }

    void judgeBy(Lineage ofRows) {
        lineage = ofRows;
    }

    /** See {@link SinkWriter#encode}. Cells are decoded only on delivery, as most rows of a long table are not kept. */
    SinkWriter.Parcel encode(RowBuffer lent) {
        List<Judged> rows = new ArrayList<>();
        for (Row row : lent) {
            // In a rule, such a row stands for a result with no rows.
            if (layout instanceof Layout.Columns || !row.isNull(0)) {
                RowMarks marks = RowMarks.of(layout, row);
                Status status = Status.of(marks);
                boolean goesByLineage = status.equals(Status.NONE);
                rows.add(new Judged(row.copy(), marks, goesByLineage && lineage != null ? lineage.of(row) : status));
            }
        }
        return () -> rows.forEach(this::add);
    }

    long count() {
        return count;
    }

    /** In the order in which they came. */
    List<KeptRows.Kept> kept() {
        return groups.values().stream()
                .flatMap(group -> group.rows().kept().stream())
                .sorted(Comparator.comparingLong(KeptRows.Kept::number))
                .toList();
    }

    /** Everything but the rows. */
    Map<String, Object> description() {
        List<Map<String, Object>> statuses = new ArrayList<>();
        groups.forEach((status, members) -> {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("label", status.label());
            fields.put("needsAttention", status.needsAttention());
            fields.put("total", members.rows().total());
            fields.put("kept", (long) members.rows().kept().size());
            statuses.add(fields);
        });
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("columns", List.copyOf(columns.keySet()));
        fields.put(
                "numeric",
                columns.values().stream().map(index -> !wordy.get(index)).toList());
        fields.put("statuses", statuses);
        fields.put("lacksColumns", lacksColumns);
        fields.put(
                "cutCells", kept().stream().mapToLong(KeptRows.Kept::cutCells).sum());
        fields.put("cellCharacters", (long) MOST_CELL_CHARACTERS);
        return fields;
    }

    private void add(Judged judged) {
        count++;
        Members group =
                groups.computeIfAbsent(judged.status(), status -> new Members(groups.size(), room.newGroup(status)));
        if (group.rows().isWhole()) {
            group.rows().add(spell(judged, group.index()));
        } else {
            group.rows().leaveOut();
        }
    }

    private KeptRows.Kept spell(Judged judged, long statusIndex) {
        RowMap record = layout instanceof Layout.Columns named
                ? new RowMap(named.names(), judged.row())
                : JsonMembers.asMap(judged.row());
        List<@Nullable String> cells = new ArrayList<>();
        List<Long> differing = new ArrayList<>();
        int cutCells = 0;
        for (String name : record.keySet()) {
            int column = indexOf(name);
            if (column < 0) {
                continue;
            }
            if (judged.marks().differs(name)) {
                differing.add((long) column);
            }
            Object value = record.get(name);
            if (value != null) {
                String text = Values.text(value);
                String shown = shortened(text);
                cutCells += shown.equals(text) ? 0 : 1;
                wordy.set(column, wordy.get(column) || !(value instanceof Number));
                while (cells.size() <= column) {
                    cells.add(null);
                }
                cells.set(column, shown);
            }
        }
        return new KeptRows.Kept(count, Page.json(List.of(count, statusIndex, differing, cells)), cutCells);
    }

    private static String shortened(String text) {
        return text.codePointCount(0, text.length()) <= MOST_CELL_CHARACTERS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MOST_CELL_CHARACTERS)) + "…";
    }

    /** Or -1, for a column past the last that the page shows. */
    private int indexOf(String name) {
        if (columns.size() == MOST_COLUMNS && !columns.containsKey(name)) {
            lacksColumns = true;
            return -1;
        }
        return columns.computeIfAbsent(name, unused -> columns.size());
    }
}
