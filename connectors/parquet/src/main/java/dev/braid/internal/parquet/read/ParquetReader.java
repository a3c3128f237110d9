package dev.braid.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Chunk;
import dev.braid.connector.Environment;
import dev.braid.connector.SourceReader;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.plugin.ValueRows;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Reads some columns of one file. A record's position is its row's number, from 1. */
final class ParquetReader implements SourceReader {
    private final FormatPlugin.InputFile file;
    private final int part;
    private final List<String> expectedNames;
    private final Environment environment;

    /** The file's own columns that are read, in its order. */
    private final int[] used;

    /** For each cell of the selection, an index into {@link #used}; negative if it has none. */
    private final int[] places;

    private volatile @Nullable FileChannel channel;
    private @Nullable Footer footer;
    private Supplier<List<@Nullable Object>> group = List::of;
    private int nextGroup;
    private long leftInGroup;
    private long rowNumber;
    private volatile double shareRead;

    ParquetReader(
            FormatPlugin.InputFile file, int part, List<String> expectedNames, int[] columns, Environment environment) {
        this.file = file;
        this.part = part;
        this.expectedNames = expectedNames;
        this.environment = environment;
        used = IntStream.of(columns)
                .filter(column -> column >= 0)
                .distinct()
                .sorted()
                .toArray();
        places = IntStream.of(columns)
                .map(column -> column < 0 ? column : Arrays.binarySearch(used, column))
                .toArray();
    }

    @Override
    public @Nullable Chunk next() {
        ValueRows chunk = new ValueRows(part, places, ValueRows.Respelling.NONE, environment.limits());
        try {
            while (!chunk.isFull() && hasRow()) {
                List<@Nullable Object> values = group.get();
                leftInGroup--;
                chunk.add(++rowNumber, values);
            }
        } catch (IOException | RuntimeException e) {
            throw Footer.damaged("'" + file.name() + "', from row " + (rowNumber + 1) + ",", e);
        }
        if (footer != null) {
            long rows =
                    footer.rowGroups().stream().mapToLong(RowGroup::getNum_rows).sum();
            shareRead = (double) rowNumber / Math.max(1, rows);
        }
        return chunk.isEmpty() ? null : chunk;
    }

    @Override
    public double shareRead() {
        return shareRead;
    }

    @Override
    public void close() {
        FileChannel open = channel;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException ignored) {
            // Nothing was written, so nothing can be lost.
        }
    }

    private boolean hasRow() throws IOException {
        if (footer == null) {
            footer = open();
        }
        while (leftInGroup <= 0 && nextGroup < footer.rowGroups().size()) {
            RowGroup next = footer.rowGroups().get(nextGroup++);
            leftInGroup = next.getNum_rows();
            if (leftInGroup > 0 && used.length > 0) {
                group = assemble(footer, next)::read;
            }
        }
        return leftInGroup > 0;
    }

    private Footer open() throws IOException {
        environment.checkAllowed(file.path());
        FileChannel opened = FileChannel.open(file.path());
        channel = opened;
        Footer found = Footer.read(file.name(), opened, environment.limits());
        if (!found.columns().stream().map(Field::name).toList().equals(expectedNames)) {
            throw new BraidException(
                    ErrorCode.INPUT_UNREADABLE,
                    "The columns of '" + file.name() + "' changed after the job started.",
                    "Run it again once the file is complete.");
        }
        return found;
    }

    private RecordReader<List<@Nullable Object>> assemble(Footer from, RowGroup rowGroup) {
        List<Field> fields = IntStream.of(used).mapToObj(from.columns()::get).toList();
        MessageType schema = new MessageType(
                "record", fields.stream().map(Field::physicalType).toList());
        return new ColumnIOFactory(from.writer())
                .getColumnIO(schema)
                .getRecordReader(new GroupPages(requireNonNull(channel), rowGroup), new Assembly(fields));
    }

    private record GroupPages(FileChannel file, RowGroup group) implements PageReadStore {
        @Override
        public PageReader getPageReader(ColumnDescriptor column) {
            int leaf = Integer.parseInt(column.getPrimitiveType().getName());
            return new ChunkPages(file, group.getColumns().get(leaf).getMeta_data());
        }

        @Override
        public long getRowCount() {
            return group.getNum_rows();
        }
    }

    private static final class Assembly extends RecordMaterializer<List<@Nullable Object>> {
        private final GroupValues root;
        private List<@Nullable Object> current = List.of();

        Assembly(List<Field> fields) {
            root = new GroupValues(fields, values -> current = values);
        }

        @Override
        public List<@Nullable Object> getCurrentRecord() {
            return current;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }
}
