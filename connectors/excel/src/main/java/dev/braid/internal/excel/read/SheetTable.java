package dev.braid.internal.excel.read;

import dev.braid.connector.Findings;
import dev.braid.connector.SkippedRow;
import dev.braid.internal.formats.layout.ColumnNames;
import dev.braid.internal.formats.layout.TableLayout;
import dev.braid.internal.formats.layout.TextRow;
import dev.braid.internal.formats.plugin.SpelledTimes;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where the table is on a sheet, and what its columns hold, as the first rows show. */
final class SheetTable {
    static final int ROWS_JUDGED = 1000;

    private static final Set<String> NO_NUMBER = Set.of("NA", "N/A", "NULL", "NaN");

    private final TableLayout layout;

    /** The first column that has anything, a title included. The layout counts from it. */
    private final int margin;

    private final int firstColumn;
    private final List<String> header;
    private final List<Findings.Type> types = new ArrayList<>();
    private final List<SkippedRow> skipped;

    /** {@code first} has at least one row, and fewer than {@link #ROWS_JUDGED} only if the sheet has no more. */
    SheetTable(String file, List<SheetRow> first, long headerLine, boolean keepsRows) {
        margin = first.stream().mapToInt(SheetRow::firstFilled).min().orElseThrow();
        List<TextRow> head = asText(first.subList(0, Math.min(first.size(), TableLayout.HEAD_ROWS)));
        layout = TableLayout.find(file, head, headerLine, keepsRows);
        List<SheetRow> records = new ArrayList<>(first);
        records.removeIf(row -> row.line() <= layout.lastHeadLine());
        skipped = new ArrayList<>(layout.skipped());
        if (first.size() < ROWS_JUDGED) {
            skipped.addAll(cutFooter(records));
        }
        SheetRow names = first.stream()
                .filter(row -> row.line() == layout.headerLine())
                .findFirst()
                .orElseThrow();
        int start = names.firstFilled();
        int end = names.cells().size();
        for (SheetRow record : records) {
            start = Math.min(start, record.firstFilled());
            end = Math.max(end, record.cells().size());
        }
        firstColumn = start;
        header = names.asText(start, end).cells();
        for (int column = start; column < end; column++) {
            types.add(typeOf(column, records));
        }
    }

    TableLayout layout() {
        return layout;
    }

    int firstColumn() {
        return firstColumn;
    }

    List<String> header() {
        return header;
    }

    /** Whether, as in CSV, this is a word for a missing number in a column of numbers. */
    boolean meansNoNumber(int place, Object cell) {
        return cell instanceof String text && types.get(place) == Findings.Type.NUMBER && NO_NUMBER.contains(text);
    }

    /** Removes the totals and notes from the sheet's last rows, and returns them. */
    List<SkippedRow> cutFooter(List<SheetRow> last) {
        List<SheetRow> tail = last.subList(Math.max(0, last.size() - TableLayout.TAIL_ROWS), last.size());
        List<SkippedRow> footer = layout.footer(asText(tail));
        tail.subList(tail.size() - footer.size(), tail.size()).clear();
        return footer;
    }

    Findings findings(Map<String, String> properties) {
        List<Findings.Column> columns = new ArrayList<>();
        for (String name : ColumnNames.of(header).names()) {
            columns.add(new Findings.Column(name, types.get(columns.size()), null));
        }
        Map<String, String> all = new LinkedHashMap<>(properties);
        if (layout.headerLine() > 1) {
            all.put("HEADER_ROW", String.valueOf(layout.headerLine()));
        }
        return new Findings("xlsx", null, null, layout.headerLine(), null, skipped, columns, List.of(), all);
    }

    private List<TextRow> asText(List<SheetRow> rows) {
        return rows.stream().map(row -> row.asText(margin, row.cells().size())).toList();
    }

    private static Findings.Type typeOf(int column, List<SheetRow> records) {
        Set<Findings.Type> seen = EnumSet.noneOf(Findings.Type.class);
        boolean hasWords = false;
        for (SheetRow record : records) {
            Object cell = record.cell(column);
            if (cell instanceof String text && NO_NUMBER.contains(text)) {
                hasWords = true;
            } else if (cell != null && !(cell instanceof SheetRow.NoValue)) {
                seen.add(typeOf(cell));
            }
        }
        if (seen.equals(Set.of(Findings.Type.NUMBER))) {
            return Findings.Type.NUMBER;
        }
        if (hasWords || seen.contains(Findings.Type.TEXT) || seen.contains(Findings.Type.NUMBER)) {
            return Findings.Type.TEXT;
        }
        if (seen.isEmpty()) {
            return Findings.Type.EMPTY;
        }
        return seen.contains(Findings.Type.DATETIME) ? Findings.Type.DATETIME : Findings.Type.DATE;
    }

    private static Findings.Type typeOf(Object cell) {
        Object value = cell instanceof String text ? SpelledTimes.read(text) : cell;
        if (value instanceof Number) {
            return Findings.Type.NUMBER;
        }
        if (value instanceof LocalDate) {
            return Findings.Type.DATE;
        }
        return value instanceof LocalDateTime || value instanceof Instant ? Findings.Type.DATETIME : Findings.Type.TEXT;
    }
}
