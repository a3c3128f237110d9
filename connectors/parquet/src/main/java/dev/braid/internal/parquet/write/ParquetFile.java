package dev.braid.internal.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.braid.internal.formats.plugin.DestinationStream;
import dev.braid.internal.formats.plugin.HeldRows;
import dev.braid.internal.formats.write.Destination;
import dev.braid.internal.parquet.codec.PageCodec;
import dev.braid.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;

/** Writes rows whose columns are known, a row group at a time. */
final class ParquetFile {
    private static final String MAGIC = "PAR1";
    private static final int MOST_GROUP_ROWS = 1 << 19;

    /** Before encoding. It bounds the memory that a group takes. */
    private static final long MOST_GROUP_BYTES = 128 << 20;

    private final DestinationStream out;
    private final List<Column> columns;
    private final PageCodec codec;
    private final MessageType physical;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<SchemaElement> leaves;

    ParquetFile(Destination destination, List<Column> columns, PageCodec codec) {
        this.out = new DestinationStream(destination);
        this.columns = columns;
        this.codec = codec;
        this.physical = new MessageType(
                "schema", columns.stream().map(Column::physicalType).toList());
        schema.add(new SchemaElement(physical.getName()).setNum_children(columns.size()));
        columns.forEach(column -> column.describe(schema));
        this.leaves = schema.stream().filter(SchemaElement::isSetType).toList();
    }

    void write(HeldRows rows) throws IOException {
        out.write(MAGIC.getBytes(US_ASCII));
        List<RowGroup> groups = new ArrayList<>();
        for (Row first = rows.next(); first != null; first = rows.next()) {
            groups.add(writeGroup(first, rows));
        }
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        FileMetaData metadata = new FileMetaData(1, schema, rows.count(), groups)
                .setCreated_by("braid version 1")
                .setColumn_orders(Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        Util.writeFileMetaData(metadata, footer);
        footer.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.size())
                .array());
        footer.writeBytes(MAGIC.getBytes(US_ASCII));
        footer.writeTo(out);
    }

    private RowGroup writeGroup(Row first, HeldRows rest) throws IOException {
        Map<ColumnDescriptor, ChunkWriter> chunks = new LinkedHashMap<>();
        for (ColumnDescriptor leaf : physical.getColumns()) {
            chunks.put(leaf, new ChunkWriter(leaf, leaves.get(chunks.size()).getType(), codec));
        }
        long rowCount = 0;
        try (ColumnWriteStore store = ParquetProperties.builder()
                .withSizeStatisticsEnabled(false)
                .build()
                .newColumnWriteStore(physical, chunks::get)) {
            RecordConsumer records = new ColumnIOFactory().getColumnIO(physical).getRecordWriter(store);
            long bytes = 0;
            for (Row row = first;
                    row != null;
                    row = bytes < MOST_GROUP_BYTES && rowCount < MOST_GROUP_ROWS ? rest.next() : null) {
                writeRow(row, records);
                bytes += row.sizeInBytes();
                rowCount++;
            }
            records.flush();
            store.flush();
        }
        List<ColumnChunk> entries = new ArrayList<>();
        long unpackedBytes = 0;
        for (ChunkWriter chunk : chunks.values()) {
            ColumnChunk entry = chunk.writeTo(out);
            entries.add(entry);
            unpackedBytes += entry.getMeta_data().getTotal_uncompressed_size();
        }
        return new RowGroup(entries, unpackedBytes, rowCount);
    }

    private void writeRow(Row row, RecordConsumer records) {
        // With no columns a row is only counted, and the encoders cannot begin one.
        if (columns.isEmpty()) {
            return;
        }
        records.startMessage();
        for (int index = 0; index < row.width(); index++) {
            columns.get(index).write(index, row.value(index), records);
        }
        records.endMessage();
    }
}
