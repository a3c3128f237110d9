package dev.braid.internal.profile;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a source's records into its columns, on the calling thread. */
final class ProfileReader implements RecordSink {
    /** Records whose fields' names are data would otherwise bring columns without end. */
    private static final int MOST_FIELDS = 1000;

    private final Source source;
    private final int mostValues;
    private final @Nullable List<String> known;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final RowBuilder row = new RowBuilder();
    private int records;
    private long malformed;
    private @Nullable String firstMalformed;

    ProfileReader(Source source, int mostValues) {
        this.source = source;
        this.mostValues = mostValues;
        this.known = source.columns().orElse(null);
        if (known != null) {
            known.forEach(name -> columns.put(name, new Column(name)));
        }
    }

    Profile read() {
        List<Selection.Field> fields = columns.keySet().stream()
                .map(name -> new Selection.Field(name, Selection.Reading.DETECTED))
                .toList();
        try (SourceReader reader = source.read(new Selection(fields, known == null))) {
            Chunk chunk = reader.next();
            while (chunk != null && (long) records * columns.size() + malformed < mostValues) {
                chunk.decode(this);
                chunk = reader.next();
            }
            return new Profile(records, chunk == null, malformed, firstMalformed, List.copyOf(columns.values()));
        }
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        row.restart(known == null ? 1 : columns.size(), Row.NO_TIME, false);
        return row;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        add(row.finish());
    }

    @Override
    public void commit(Supplier<String> rawText) {
        add(row.finish());
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        if (malformed++ == 0) {
            firstMalformed = source.position(part, offset) + ": " + detail;
        }
    }

    private void add(Row record) {
        if (known != null) {
            int slot = 0;
            for (Column column : columns.values()) {
                column.add(records, record.value(slot++));
            }
        } else if (record.value(0) instanceof Map<?, ?> fields) {
            fields.forEach((name, value) -> {
                if (columns.size() < MOST_FIELDS || columns.containsKey(name.toString())) {
                    columns.computeIfAbsent(name.toString(), Column::new).add(records, value);
                }
            });
        }
        records++;
    }
}
