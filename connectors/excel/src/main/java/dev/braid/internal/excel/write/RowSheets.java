package dev.braid.internal.excel.write;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.connector.Limits;
import dev.braid.connector.SinkWriter;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.excel.cell.CellNames;
import dev.braid.internal.formats.plugin.HeldRows;
import dev.braid.internal.formats.plugin.SpelledTimes;
import dev.braid.internal.formats.report.RowMarks;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One query's rows, which are held until their columns are known, and then fill as many sheets as they need. */
final class RowSheets implements AutoCloseable {
    private static final int WIDEST_COLUMN = 50;
    private static final int FILTER_BUTTON_WIDTH = 4;

    private final String outputName;
    private final Layout layout;
    private final HeldRows rows;
    private final List<Integer> longestValues = new ArrayList<>();

    /** The columns with some text that is not a time. In the others text is a time, as a CSV file's dates are. */
    private final BitSet wordy = new BitSet();

    RowSheets(String outputName, Layout layout, Limits limits) {
        this.outputName = outputName;
        this.layout = layout;
        this.rows = new HeldRows(outputName, List.of(layout), limits, this::observe);
    }

    SinkWriter.Parcel encode(RowBuffer lent) {
        return rows.encode(layout, lent);
    }

    /** Writes the sheets, each of at most so many rows with its header, and returns their names. */
    List<String> write(WorkbookFile file, String name, int mostRows, LongTexts longTexts) throws IOException {
        if (rows.names().size() > CellNames.MOST_COLUMNS) {
            throw new BraidException(
                    ErrorCode.OUTPUT_UNWRITABLE,
                    "The rows for " + outputName + " have more than the 16,384 columns that a sheet holds.",
                    "Select fewer, or write CSV or Parquet.");
        }
        Layout.Columns columns = new Layout.Columns(rows.names(), layout.verdicts());
        List<String> sheetNames = new ArrayList<>();
        Row row = rows.next();
        do {
            String sheetName = sheetNames.isEmpty() ? name : name + " (" + (sheetNames.size() + 1) + ")";
            sheetNames.add(sheetName);
            SheetWriter sheet = new SheetWriter(file, sheetName, widths(), true, longTexts);
            sheet.beginRow();
            columns.names().forEach(column -> sheet.add(Cell.ofText(column), Styles.Look.HEADER));
            for (; row != null && sheet.hasRoom(mostRows); row = rows.next()) {
                writeRow(row, columns, sheet);
            }
            sheet.end();
        } while (row != null);
        return sheetNames;
    }

    @Override
    public void close() {
        rows.close();
    }

    private void observe(Row row) {
        for (int column = 0; column < row.width(); column++) {
            if (column == longestValues.size()) {
                longestValues.add(0);
            }
            CellType type = row.type(column);
            int length = type == CellType.ARRAY || type == CellType.OBJECT
                    ? Values.text(requireNonNull(row.value(column))).length()
                    : row.end(column) - row.start(column);
            longestValues.set(column, Math.max(longestValues.get(column), length));
            boolean mayBeText = type == CellType.PLAIN_TEXT || type == CellType.TEXT || type == CellType.JSON;
            if (mayBeText
                    && !wordy.get(column)
                    && !(row.value(column) instanceof String text && timeOf(text) != null)) {
                wordy.set(column);
            }
        }
    }

    private List<Integer> widths() {
        List<Integer> widths = new ArrayList<>();
        for (String name : rows.names()) {
            int longest = widths.size() < longestValues.size() ? longestValues.get(widths.size()) : 0;
            widths.add(Math.min(WIDEST_COLUMN, Math.max(name.length() + FILTER_BUTTON_WIDTH, longest + 2)));
        }
        return widths;
    }

    private void writeRow(Row row, Layout.Columns columns, SheetWriter sheet) throws IOException {
        RowMarks marks = RowMarks.of(columns, row);
        sheet.beginRow();
        for (int column = 0; column < columns.names().size(); column++) {
            Object value = column < row.width() ? row.value(column) : null;
            sheet.add(
                    cellOf(value, column), Styles.Look.of(marks, columns.names().get(column)));
        }
    }

    private @Nullable Cell cellOf(@Nullable Object value, int column) {
        if (value == null) {
            return null;
        }
        Cell time = value instanceof String text && !wordy.get(column) ? timeOf(text) : null;
        return time != null ? time : Cell.of(value);
    }

    /** Text that names a zone stays text, since a sheet's times have none. */
    private static @Nullable Cell timeOf(String text) {
        return text.endsWith("Z") ? null : Cell.ofTime(SpelledTimes.read(text.replace('T', ' ')));
    }
}
