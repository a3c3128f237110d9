package dev.braid.internal.formats.csv;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.CellType;
import dev.braid.row.JsonCells;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decodes payloads of separated values with no header: a record on each line, with the fields col0, col1 and so on. */
public final class DelimitedPayloadDecoder implements PayloadDecoder {
    private static final Pattern COLUMN_NAME = Pattern.compile("col(0|[1-9][0-9]{0,8})", Pattern.CASE_INSENSITIVE);

    private final Selection selection;
    private final Limits limits;
    private final byte delimiter;
    private final int[] columns;
    private final RowBuilder cell = new RowBuilder();
    private final ByteOutput document = new ByteOutput(256);

    public DelimitedPayloadDecoder(Selection selection, Limits limits, byte delimiter) {
        this.selection = selection;
        this.limits = limits;
        this.delimiter = delimiter;
        columns = new int[selection.fields().size()];
        for (int slot = 0; slot < columns.length; slot++) {
            columns[slot] = columnOf(selection.fields().get(slot), slot);
        }
    }

    /** Only a declared column has a reading of its own, and those are always selected, all of them and in order. */
    private static int columnOf(Selection.Field field, int slot) {
        Matcher name = COLUMN_NAME.matcher(field.name());
        if (name.matches()) {
            return Integer.parseInt(name.group(1));
        }
        return field.reading() == Selection.Reading.DETECTED ? CsvDecoder.NO_SUCH_COLUMN : slot;
    }

    @Override
    public void decode(byte[] payload, long offset, RecordSink records) {
        Block block = Block.copyOf(payload).startingAt(Utf8.byteOrderMarkEnd(payload), 1);
        CsvScanner row = new CsvScanner(block, new CsvDialect(delimiter), mostCells(payload));
        if (!row.next()) {
            records.malformed(0, offset, Utf8.decode(payload, 0, payload.length), "the message has no values");
            return;
        }
        // The scanner's copy has a line feed more than the payload, so a last line may end at either.
        boolean isAlone = row.nextRow() >= payload.length;
        long rowOffset = isAlone ? offset : offset + 1;
        do {
            decodeRow(row, block.bytes(), rowOffset++, records);
        } while (row.next());
    }

    private int mostCells(byte[] payload) {
        int cells = 1;
        for (byte character : payload) {
            cells += character == delimiter ? 1 : 0;
        }
        return Math.min(cells, limits.get(Limit.COLUMNS));
    }

    private void decodeRow(CsvScanner row, byte[] bytes, long offset, RecordSink records) {
        if (row.fault() != CsvScanner.Fault.NONE || row.cellCount() > limits.get(Limit.COLUMNS)) {
            records.malformed(0, offset, Utf8.decode(bytes, row.rowStart(), row.rowEnd()), problem(row));
            return;
        }
        RowBuilder builder = records.begin(0, offset);
        for (int slot = 0; slot < columns.length; slot++) {
            if (columns[slot] == CsvDecoder.NO_SUCH_COLUMN) {
                builder.addMissing();
            } else {
                addCell(row, columns[slot], selection.fields().get(slot).reading(), builder);
            }
        }
        if (selection.wholeRecord()) {
            addDocument(row, builder);
        }
        records.commit(bytes, row.rowStart(), row.rowEnd());
    }

    private String problem(CsvScanner row) {
        return switch (row.fault()) {
            case UNCLOSED_QUOTE, TEXT_AFTER_QUOTE -> CsvDecoder.quoteProblem(row);
            case INVALID_UTF8 -> "the row is not valid UTF-8";
            default -> Oversize.detail(limits, Limit.COLUMNS);
        };
    }

    private void addDocument(CsvScanner row, RowBuilder builder) {
        document.truncate(0);
        for (int column = 0; column < row.cellCount(); column++) {
            document.writeUtf8((column == 0 ? "{" : ",") + "\"col" + column + "\":");
            cell.restart(1, Row.NO_TIME, false);
            addCell(row, column, Selection.Reading.DETECTED, cell);
            JsonCells.write(cell.finish(), 0, document);
        }
        document.write('}');
        builder.add(CellType.JSON, document.array(), 0, document.size());
    }

    /** With no earlier rows to judge a column by, each cell is judged alone. */
    private static void addCell(CsvScanner row, int column, Selection.Reading reading, RowBuilder builder) {
        boolean numeric = reading == Selection.Reading.NUMBER
                || (reading == Selection.Reading.DETECTED && !row.isEmpty(column) && row.isNumber(column));
        row.addTo(builder, column, numeric);
    }
}
