package dev.braid.internal.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.json.JsonMembers;
import dev.braid.internal.formats.report.RowMarks;
import dev.braid.internal.formats.write.Destination;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes a table for each query. Rows are held a thousand at a time to find the widths. The header is shown again when
 * a column appears or widens, or another query's rows came between.
 */
public final class TableSinkWriter implements SinkWriter {
    private static final int NONE = -1;

    private final Destination destination;
    private final List<Layout> layouts;
    private final boolean inColour;
    private final List<Table> tables = new ArrayList<>();
    private int shownLast = NONE;

    public TableSinkWriter(Destination destination, List<Layout> layouts, boolean inColour) {
        this.inColour = inColour;
        this.destination = destination;
        this.layouts = List.copyOf(layouts);
        for (Layout layout : layouts) {
            tables.add(new Table(layout instanceof Layout.Columns columns ? columns.names() : List.of()));
        }
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Map<String, TableCell>> encoded = new ArrayList<>();
        for (Row row : rows) {
            Map<String, TableCell> cells = cells(layouts.get(query), row);
            if (inColour) {
                RowMarks marks = RowMarks.of(layouts.get(query), row);
                cells.replaceAll((name, cell) -> cell.marked(marks.isRed(), marks.differs(name)));
            }
            encoded.add(cells);
        }
        return new Encoded(query, encoded);
    }

    @Override
    public void flush() {
        for (int query = 0; query < tables.size(); query++) {
            if (tables.get(query).hasRows()) {
                show(query);
            }
        }
        destination.flush();
    }

    @Override
    public void finish() {
        for (int query = 0; query < tables.size(); query++) {
            if (tables.get(query).hasRows() || tables.get(query).needsHeader()) {
                show(query);
            }
        }
        destination.finish();
    }

    @Override
    public void close() {
        destination.close();
    }

    private static Map<String, TableCell> cells(Layout layout, Row row) {
        Map<String, TableCell> cells = new LinkedHashMap<>();
        if (layout instanceof Layout.Columns columns) {
            for (int slot = 0; slot < columns.names().size(); slot++) {
                cells.put(columns.names().get(slot), TableCell.of(row, slot));
            }
        } else {
            for (JsonMembers members = new JsonMembers(row.bytes(), row.start(0)); members.next(); ) {
                cells.put(members.name(), TableCell.of(members.type(), row.bytes(), members.start(), members.end()));
            }
        }
        return cells;
    }

    private void show(int query) {
        Table table = tables.get(query);
        StringBuilder text = new StringBuilder();
        if (query != shownLast || table.needsHeader()) {
            text.append(shownLast == NONE ? "" : "\n");
            table.appendHeader(text);
        }
        shownLast = query;
        table.appendRows(text);
        byte[] bytes = text.toString().getBytes(UTF_8);
        destination.write(bytes, 0, bytes.length);
    }

    private final class Encoded implements Parcel {
        private final int query;
        private final List<Map<String, TableCell>> rows;

        Encoded(int query, List<Map<String, TableCell>> rows) {
            this.query = query;
            this.rows = rows;
        }

        @Override
        public void deliver() {
            Table table = tables.get(query);
            for (Map<String, TableCell> row : rows) {
                table.add(row);
                if (table.isFull()) {
                    show(query);
                }
            }
        }
    }
}
