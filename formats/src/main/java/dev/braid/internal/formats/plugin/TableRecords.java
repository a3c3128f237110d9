package dev.braid.internal.formats.plugin;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.formats.layout.ColumnNames;
import dev.braid.internal.formats.read.Records;
import dev.braid.internal.formats.read.RowMap;
import dev.braid.internal.formats.read.Sample;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Files that each have known columns, which are combined by name. */
public abstract class TableRecords implements Records {
    /** For a file that has none. */
    protected static final SourceReader NO_RECORDS = new SourceReader() {
        @Override
        public @Nullable Chunk next() {
            return null;
        }

        @Override
        public void close() {}
    };

    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> byName = new HashMap<>();
    private final Map<String, Integer> byFoldedName = new HashMap<>();

    /** For each file, the combined column of each of its own. */
    private final List<int[]> ownColumns = new ArrayList<>();

    /** Adds the next file. */
    protected final void addFile(String name, List<String> header, Environment environment) {
        ColumnNames own = ColumnNames.of(header);
        String renamings = own.warning(name);
        if (renamings != null) {
            environment.warn(renamings);
        }
        ownColumns.add(combine(own.names()));
        Limits limits = environment.limits();
        if (names.size() > limits.get(Limit.COLUMNS)) {
            throw new BraidException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "With '" + name + "' the columns are past " + limits.describe(Limit.COLUMNS) + ".",
                    Limits.howToRaise(Limit.COLUMNS));
        }
    }

    /** For each cell of the selection, which of the file's own columns it is; negative if none. */
    protected final int[] places(int part, Selection selection) {
        int[] own = ownColumns.get(part);
        int[] placeOfColumn = new int[names.size()];
        Arrays.fill(placeOfColumn, -1);
        for (int place = 0; place < own.length; place++) {
            placeOfColumn[own[place]] = place;
        }
        int[] places = new int[selection.width()];
        Arrays.fill(places, ValueRows.WHOLE_RECORD);
        for (int slot = 0; slot < selection.fields().size(); slot++) {
            int column = find(selection.fields().get(slot).name());
            places[slot] = column < 0 ? -1 : placeOfColumn[column];
        }
        return places;
    }

    /** As {@link #read}, but with no word to the user about columns that the query may not use. */
    protected SourceReader readSample(int part, Selection selection) {
        return read(part, selection);
    }

    @Override
    public final Optional<List<String>> columns() {
        return names.isEmpty() ? Optional.empty() : Optional.of(List.copyOf(names));
    }

    @Override
    public final List<Map<String, @Nullable Object>> sample() {
        List<Selection.Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Selection.Field(name, Selection.Reading.DETECTED));
        }
        Sample sample = new Sample(fields.size());
        for (int part = 0; part < ownColumns.size() && !sample.isFull(); part++) {
            sample.takeFrom(readSample(part, new Selection(fields, false)));
        }
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (Row row : sample.rows()) {
            records.add(new RowMap(names, row));
        }
        return records;
    }

    /** The column with this name, else the first that differs only in case or surrounding spaces, else -1. */
    private int find(String name) {
        return byName.getOrDefault(name, byFoldedName.getOrDefault(Spelling.fold(name), -1));
    }

    /** Names that one file tells apart only by case stay apart. */
    private int[] combine(List<String> own) {
        Map<String, Long> alike = own.stream().collect(Collectors.groupingBy(Spelling::fold, Collectors.counting()));
        int[] columns = new int[own.size()];
        for (int place = 0; place < columns.length; place++) {
            String name = own.get(place);
            boolean hasTwin = alike.getOrDefault(Spelling.fold(name), 0L) > 1;
            columns[place] = hasTwin ? byName.getOrDefault(name, -1) : find(name);
            if (columns[place] < 0) {
                columns[place] = names.size();
                byName.put(name, names.size());
                byFoldedName.putIfAbsent(Spelling.fold(name), names.size());
                names.add(name);
            }
        }
        return columns;
    }
}
