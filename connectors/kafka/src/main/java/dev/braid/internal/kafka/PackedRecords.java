package dev.braid.internal.kafka;

import dev.braid.connector.KeyedMessage;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.bytes.Words;
import dev.braid.row.CellType;
import dev.braid.row.RowBuilder;
import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Records end to end in one reusable buffer, and a cursor over them. As objects, the thousands that wait for the job would
 * be copied by every garbage collection.
 *
 * <pre>
 * partition (4) | offset (8) | timestamp (8) | lengths of key, headers and value (4 each, -1 for none) | their bytes
 * </pre>
 */
final class PackedRecords implements KeyedMessage {
    private static final int OFFSET_AT = 4;
    private static final int TIMESTAMP_AT = 12;
    private static final int KEY_LENGTH_AT = 20;
    private static final int HEADERS_LENGTH_AT = 24;
    private static final int VALUE_LENGTH_AT = 28;
    private static final int HEADER_BYTES = 32;
    private static final int NONE = -1;

    private final ByteOutput packed = new ByteOutput(1024);
    private int current;
    private int headersStart;
    private int valueStart;
    private int next;

    /** How much room a record of these parts takes. */
    static int sizeOf(byte @Nullable [] key, byte @Nullable [] headers, byte @Nullable [] value) {
        return HEADER_BYTES + RecordSizes.length(key) + RecordSizes.length(headers) + RecordSizes.length(value);
    }

    void add(ConsumerRecord<byte[], byte[]> record) {
        int start = packed.claim(HEADER_BYTES);
        Words.putInt(packed.array(), start, record.partition());
        Words.putLong(packed.array(), start + OFFSET_AT, record.offset());
        Words.putLong(packed.array(), start + TIMESTAMP_AT, record.timestamp());
        add(start, Part.KEY, record.key());
        add(start, Part.HEADERS, RawHeaders.encode(record.headers()));
        add(start, Part.VALUE, record.value());
    }

    int sizeInBytes() {
        return packed.size();
    }

    void clear() {
        packed.truncate(0);
        next = 0;
    }

    /** Moves to the next record, if there is one. */
    boolean next() {
        if (next == packed.size()) {
            return false;
        }
        current = next;
        headersStart = current + HEADER_BYTES + length(KEY_LENGTH_AT);
        valueStart = headersStart + length(HEADERS_LENGTH_AT);
        next = valueStart + length(VALUE_LENGTH_AT);
        return true;
    }

    int partition() {
        return Words.getInt(packed.array(), current);
    }

    long offset() {
        return Words.getLong(packed.array(), current + OFFSET_AT);
    }

    @Override
    public long epochMillis() {
        return Words.getLong(packed.array(), current + TIMESTAMP_AT);
    }

    @Override
    public boolean has(Part part) {
        return Words.getInt(packed.array(), current + lengthAt(part)) != NONE;
    }

    @Override
    public byte[] bytesOf(Part part) {
        return Arrays.copyOfRange(bytes(), start(part), end(part));
    }

    @Override
    public void addCell(Part part, RowBuilder out) {
        if (has(part)) {
            out.add(CellType.BYTES, bytes(), start(part), end(part));
        } else {
            out.addBytes(null);
        }
    }

    /** The array that {@link #start} and {@link #end} are indexes into. */
    byte[] bytes() {
        return packed.array();
    }

    int start(Part part) {
        return part == Part.KEY ? current + HEADER_BYTES : part == Part.HEADERS ? headersStart : valueStart;
    }

    int end(Part part) {
        return part == Part.KEY ? headersStart : part == Part.HEADERS ? valueStart : next;
    }

    private static int lengthAt(Part part) {
        return part == Part.KEY ? KEY_LENGTH_AT : part == Part.HEADERS ? HEADERS_LENGTH_AT : VALUE_LENGTH_AT;
    }

    private int length(int lengthAt) {
        return Math.max(0, Words.getInt(packed.array(), current + lengthAt));
    }

    private void add(int start, Part part, byte @Nullable [] bytes) {
        Words.putInt(packed.array(), start + lengthAt(part), bytes == null ? NONE : bytes.length);
        if (bytes != null) {
            packed.write(bytes);
        }
    }
}
