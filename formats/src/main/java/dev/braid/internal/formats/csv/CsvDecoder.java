package dev.braid.internal.formats.csv;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.internal.formats.cells.ColumnReading;
import dev.braid.internal.formats.cells.Respeller;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.RowBuilder;

/** Makes rows of the selected cells of one file. Any thread may call it. */
final class CsvDecoder {
    /** Stands for the cell of a field that no file has. */
    static final int NO_SUCH_COLUMN = -1;

    /** Stands for the cell of a column that only other files have: it is beyond the end of every row. */
    static final int NOT_IN_THIS_FILE = Integer.MAX_VALUE;

    private final int part;
    private final Limits limits;
    private final int mostBytes;
    private final CsvHead head;
    private final StrayRows strays;
    private final int[] cells;
    private final ColumnReading[] readings;

    /** Whether a plain number is taken as it stands, which with a decimal comma 1.234 is not. */
    private final boolean[] takesPlainNumbers;

    /** For each selected field, {@code cells} says where in a row it is, and {@code readings} how to read it. */
    CsvDecoder(int part, Limits limits, CsvHead head, StrayRows strays, int[] cells, ColumnReading[] readings) {
        this.part = part;
        this.limits = limits;
        this.head = head;
        this.strays = strays;
        this.cells = cells;
        this.readings = readings;
        mostBytes = limits.get(Limit.RECORD_SIZE);
        takesPlainNumbers = new boolean[cells.length];
        for (int slot = 0; slot < cells.length; slot++) {
            takesPlainNumbers[slot] =
                    readings[slot] instanceof ColumnReading.Numbers numbers && numbers.decimalMark() != ',';
        }
    }

    void decode(Block block, RecordSink records) {
        if (block.fit() == Block.Fit.WHOLE) {
            CsvScanner rows = new CsvScanner(block, head.dialect(), head.names().size());
            Respeller respeller = new Respeller();
            while (rows.next()) {
                if (!strays.takes(rows)) {
                    decodeRow(rows, respeller, records);
                }
            }
        } else {
            String detail = block.fit() == Block.Fit.START_ONLY
                    ? Oversize.detail(limits, Limit.RECORD_SIZE)
                    : "a quote is not closed within " + Oversize.describe(limits, Limit.RECORD_SIZE);
            String excerpt = Utf8.excerpt(block.bytes(), block.from(), block.to());
            records.malformed(part, block.line(), excerpt.stripTrailing(), detail);
        }
        block.release();
    }

    private void decodeRow(CsvScanner scanned, Respeller respeller, RecordSink records) {
        CsvScanner row = scanned;
        if (row.fault() == CsvScanner.Fault.INVALID_UTF8 && head.text().mayTurnToWindows()) {
            row = row.mended();
            strays.mended();
        }
        int from = row.rowStart();
        int to = row.rowEnd();
        if (row.fault() != CsvScanner.Fault.NONE || to - from > mostBytes) {
            reject(row, records);
            return;
        }
        RowBuilder builder = records.begin(part, row.line());
        for (int slot = 0; slot < cells.length; slot++) {
            int cell = cells[slot];
            if (cell == NO_SUCH_COLUMN) {
                builder.addMissing();
            } else if (readings[slot] instanceof ColumnReading.Text) {
                row.addTo(builder, cell, false);
            } else if (!takesPlainNumbers[slot] || !row.addIfNumber(builder, cell)) {
                respell(row, slot, respeller, builder);
            }
        }
        records.commit(row.bytes(), from, to);
    }

    private void respell(CsvScanner row, int slot, Respeller respeller, RowBuilder builder) {
        int cell = cells[slot];
        if (row.isEmpty(cell)) {
            row.addTo(builder, cell, false);
        } else if (!respeller.add(readings[slot], row.bytes(), row.start(cell), row.end(cell), builder)) {
            if (respeller.contradicts(readings[slot], row.bytes(), row.start(cell), row.end(cell))) {
                strays.contradicted(row, cell, readings[slot] instanceof ColumnReading.Dates);
            }
            row.addTo(builder, cell, false);
        }
    }

    private void reject(CsvScanner row, RecordSink records) {
        byte[] bytes = row.bytes();
        int from = row.rowStart();
        int to = row.rowEnd();
        if (to - from > mostBytes) {
            records.malformed(
                    part, row.line(), Utf8.excerpt(bytes, from, to), Oversize.detail(limits, Limit.RECORD_SIZE));
            return;
        }
        String detail = switch (row.fault()) {
            case UNCLOSED_QUOTE, TEXT_AFTER_QUOTE -> quoteProblem(row);
            case INVALID_UTF8 ->
                "the row is not valid " + head.text().encoding() + "; name the file's encoding with ENCODING";
            default ->
                "the row has " + row.cellCount() + " cells and the header has "
                        + head.names().size() + "; a cell that holds '"
                        + Delimiters.describe(head.dialect().delimiter()) + "' must be in quotes"
                        + (head.names().size() == 1 ? ", unless DELIMITER names another separator" : "");
        };
        records.malformed(part, row.line(), Utf8.decode(bytes, from, to), detail);
    }

    static String quoteProblem(CsvScanner row) {
        return row.fault() == CsvScanner.Fault.UNCLOSED_QUOTE
                ? "the quote that opens cell " + row.cellCount() + " is never closed; close it, or remove it"
                : "text follows the closing quote of cell " + row.cellCount()
                        + "; a quote within a quoted cell must be doubled";
    }
}
