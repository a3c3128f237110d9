package dev.braid.internal.formats.csv;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.read.Block;
import dev.braid.internal.formats.read.Input;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.internal.formats.read.Sample;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Inputs that each have a header, and rows of separated values under it. */
public final class CsvRecords implements Records {
    private final List<CsvInput> inputs;
    private final Limits limits;
    private final CsvColumns columns = new CsvColumns();

    /** For each input, the column of each cell in its rows. */
    private final List<int[]> cellColumns = new ArrayList<>();

    private @Nullable ColumnTypes types;

    /** Reads every header, which on live input means waiting for it. */
    public CsvRecords(List<CsvInput> inputs, Environment environment) {
        this.inputs = List.copyOf(inputs);
        limits = environment.limits();
        boolean hasWarned = false;
        for (CsvInput input : inputs) {
            try (CsvFile file = new CsvFile(input, Input.Purpose.LOOK, limits)) {
                cellColumns.add(columns.add(input.input().name(), file.header(), environment));
                String doubt = file.doubt();
                // The files of one source are usually alike, and one warning serves for all.
                if (doubt != null && !hasWarned) {
                    hasWarned = true;
                    environment.warn(doubt);
                }
            }
        }
        if (columns.names().size() > limits.get(Limit.COLUMNS)) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The files' headers together are past " + limits.describe(Limit.COLUMNS) + ".",
                    Limits.howToRaise(Limit.COLUMNS));
        }
    }

    @Override
    public Optional<List<String>> columns() {
        return columns.names().isEmpty() ? Optional.empty() : Optional.of(List.copyOf(columns.names()));
    }

    @Override
    public List<Map<String, @Nullable Object>> sample() {
        List<Selection.Field> fields = new ArrayList<>();
        for (String name : columns.names()) {
            fields.add(new Selection.Field(name, Selection.Reading.DETECTED));
        }
        Sample sample = new Sample(fields.size());
        for (int part = 0; part < inputs.size() && !sample.isFull(); part++) {
            sample.takeFrom(new Reader(part, new Selection(fields, false), Input.Purpose.GLANCE));
        }
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (Row row : sample.rows()) {
            records.add(new RowMap(columns.names(), row));
        }
        return records;
    }

    @Override
    public SourceReader read(int part, Selection selection) {
        return new Reader(part, selection, Input.Purpose.READ);
    }

    private synchronized ColumnTypes typesOfFiniteInputs() {
        if (types == null) {
            types = new ColumnTypes(columns.names().size());
            for (int part = 0; part < inputs.size(); part++) {
                if (types.wantsMore(cellColumns.get(part))) {
                    observe(part, types);
                }
            }
        }
        return types;
    }

    private void observe(int part, ColumnTypes found) {
        int[] ownColumns = cellColumns.get(part);
        try (CsvFile file = new CsvFile(inputs.get(part), Input.Purpose.LOOK, limits)) {
            for (Block block = file.next(); block != null && found.wantsMore(ownColumns); block = file.next()) {
                if (block.fit() == Block.Fit.WHOLE) {
                    found.observe(file.rowsOf(block), ownColumns);
                }
            }
        } catch (BraidException ignored) {
            // Reading proper reports it, after the rows that come before it.
        }
    }

    private final class Reader implements SourceReader {
        private final int part;
        private final Selection selection;
        private final int[] ownColumns;
        private final @Nullable ColumnTypes finiteTypes;
        private final CsvFile file;
        private @Nullable CsvDecoder decoder;

        Reader(int part, Selection selection, Input.Purpose purpose) {
            this.part = part;
            this.selection = selection;
            ownColumns = cellColumns.get(part);
            finiteTypes = inputs.get(part).input().isLive() ? null : typesOfFiniteInputs();
            file = new CsvFile(inputs.get(part), purpose, limits);
        }

        @Override
        public @Nullable Chunk next() {
            Block block = file.next();
            if (block == null) {
                return null;
            }
            return new Rows(block, decoder != null ? decoder : firstDecoder(block));
        }

        @Override
        public void close() {
            file.close();
        }

        private CsvDecoder firstDecoder(Block block) {
            if (file.header().size() != ownColumns.length) {
                throw new BraidException(
                        ErrorCode.INPUT_UNREADABLE,
                        "The header of '" + inputs.get(part).input().name() + "' changed after the job started.",
                        "Run it again once the file is complete.");
            }
            if (finiteTypes != null) {
                decoder = decoderFor(finiteTypes);
                return decoder;
            }
            // Live input is judged by what has come when its first row does.
            ColumnTypes arrived = new ColumnTypes(columns.names().size());
            boolean anyRow = block.fit() == Block.Fit.WHOLE && arrived.observe(file.rowsOf(block), ownColumns);
            CsvDecoder made = decoderFor(arrived);
            decoder = anyRow ? made : null;
            return made;
        }

        private CsvDecoder decoderFor(ColumnTypes found) {
            int[] cellOfColumn = new int[columns.names().size()];
            Arrays.fill(cellOfColumn, CsvDecoder.NOT_IN_THIS_FILE);
            for (int cell = 0; cell < ownColumns.length; cell++) {
                cellOfColumn[ownColumns[cell]] = cell;
            }
            int[] cells = new int[selection.width()];
            boolean[] numeric = new boolean[cells.length];
            Arrays.fill(cells, CsvDecoder.NO_SUCH_COLUMN);
            for (int slot = 0; slot < selection.fields().size(); slot++) {
                Selection.Field field = selection.fields().get(slot);
                int column = columns.find(field.name());
                if (column >= 0) {
                    cells[slot] = cellOfColumn[column];
                    numeric[slot] = field.reading() == Selection.Reading.DETECTED
                            ? found.isNumeric(column)
                            : field.reading() == Selection.Reading.NUMBER;
                }
            }
            return new CsvDecoder(part, limits, file, cells, numeric);
        }
    }

    private record Rows(Block block, CsvDecoder decoder) implements Chunk {
        @Override
        public void decode(RecordSink records) {
            decoder.decode(block, records);
        }
    }
}
