package dev.braid.internal.formats.csv;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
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
    private final byte delimiter;
    private final int width;
    private final int[] cells;
    private final boolean[] numeric;

    /** For each selected field, {@code cells} says where in a row it is, and {@code numeric} how to read it. */
    CsvDecoder(int part, Limits limits, CsvFile file, int[] cells, boolean[] numeric) {
        this.part = part;
        this.limits = limits;
        this.cells = cells;
        this.numeric = numeric;
        mostBytes = limits.get(Limit.RECORD_SIZE);
        delimiter = file.delimiter();
        width = file.header().size();
    }

    void decode(Block block, RecordSink records) {
        if (block.fit() == Block.Fit.WHOLE) {
            CsvScanner rows = new CsvScanner(block, delimiter, width);
            while (rows.next()) {
                decodeRow(rows, block.bytes(), records);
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

    private void decodeRow(CsvScanner row, byte[] bytes, RecordSink records) {
        int from = row.rowStart();
        int to = row.rowEnd();
        if (row.fault() != CsvScanner.Fault.NONE || to - from > mostBytes) {
            reject(row, bytes, records);
            return;
        }
        RowBuilder builder = records.begin(part, row.line());
        for (int slot = 0; slot < cells.length; slot++) {
            if (cells[slot] == NO_SUCH_COLUMN) {
                builder.addMissing();
            } else {
                row.addTo(builder, cells[slot], numeric[slot]);
            }
        }
        records.commit(bytes, from, to);
    }

    private void reject(CsvScanner row, byte[] bytes, RecordSink records) {
        int from = row.rowStart();
        int to = row.rowEnd();
        if (to - from > mostBytes) {
            records.malformed(
                    part, row.line(), Utf8.excerpt(bytes, from, to), Oversize.detail(limits, Limit.RECORD_SIZE));
            return;
        }
        String detail = switch (row.fault()) {
            case UNCLOSED_QUOTE, TEXT_AFTER_QUOTE -> quoteProblem(row);
            case INVALID_UTF8 -> "the row is not valid UTF-8; save the file in that encoding";
            default ->
                "the row has " + row.cellCount() + " cells and the header has " + width + "; a cell that holds '"
                        + Delimiters.describe(delimiter) + "' must be in quotes";
        };
        records.malformed(part, row.line(), Utf8.decode(bytes, from, to), detail);
    }

    static String quoteProblem(CsvScanner row) {
        return row.fault() == CsvScanner.Fault.UNCLOSED_QUOTE
                ? "the quote that opens cell " + row.cellCount() + " is never closed"
                : "text follows the closing quote of cell " + row.cellCount()
                        + "; a quote within a quoted cell must be doubled";
    }
}
