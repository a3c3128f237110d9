package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.connector.KeyedMessage.Part;
import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Makes rows of Kafka records, for one thread at a time. */
final class RecordDecoder implements RecordSink {

    private static final byte[] NO_FIELDS = "{}".getBytes(UTF_8);

    /** Null in the slots that the value fills. */
    private final @Nullable Metadata[] slots;

    private final String topic;
    private final boolean wholeRecord;
    private final boolean isBinary;
    private final Limits limits;
    private final int mostBytes;
    private final PayloadDecoder payloads;
    private final int firstOfValue;
    private final int valueWidth;

    /** Null if the value's cells lie side by side, as they nearly always do, and so can be written in place. */
    private final @Nullable RowBuilder scattered;

    // These three are set before a value is decoded.
    @SuppressWarnings("NullAway.Init")
    private PackedRecords record;

    @SuppressWarnings("NullAway.Init")
    private RecordSink records;

    @SuppressWarnings("NullAway.Init")
    private RowBuilder row;

    RecordDecoder(String topic, MessageFormat format, Selection selection) {
        this.topic = topic;
        slots = new Metadata[selection.width()];
        List<Selection.Field> fields = new ArrayList<>();
        for (int slot = 0; slot < selection.fields().size(); slot++) {
            Selection.Field field = selection.fields().get(slot);
            if (field.reading() == Selection.Reading.METADATA) {
                slots[slot] = Metadata.labelled(field.name());
            } else {
                fields.add(field);
            }
        }
        Selection ofValue = new Selection(fields, selection.wholeRecord());
        wholeRecord = selection.wholeRecord();
        isBinary = format.kind() == MessageFormat.Kind.BINARY;
        limits = format.limits();
        mostBytes = limits.get(Limit.RECORD_SIZE);
        payloads = format.payloadDecoder(ofValue);
        valueWidth = ofValue.width();
        firstOfValue = Math.max(0, Arrays.asList(slots).indexOf(null));
        boolean sideBySide = Arrays.asList(slots).lastIndexOf(null) + 1 == firstOfValue + valueWidth;
        scattered = sideBySide ? null : new RowBuilder();
    }

    /** Whether a record with a value of this length may be offered to {@link RecordSink#takeWhole}. */
    boolean mayGoWhole(int valueBytes) {
        return isBinary && valueBytes <= mostBytes;
    }

    void decode(PackedRecords packed, RecordSink sink) {
        record = packed;
        records = sink;
        while (packed.next()) {
            long offset = Offsets.pack(packed.offset());
            int from = packed.start(Part.VALUE);
            int to = packed.end(Part.VALUE);
            if (to - from > mostBytes) {
                malformed(
                        0, offset, Utf8.excerpt(packed.bytes(), from, to), Oversize.detail(limits, Limit.RECORD_SIZE));
            } else if (!isBinary || !sink.takeWhole(packed.partition(), offset, packed)) {
                decodeValue(from, to, offset);
            }
        }
    }

    private void decodeValue(int from, int to, long offset) {
        if (record.has(Part.VALUE)) {
            payloads.decode(record.bytes(), from, to, offset, this);
        } else {
            addTombstone(offset);
        }
    }

    @Override
    public RowBuilder begin(int part, long offset) {
        row = records.begin(record.partition(), offset);
        if (scattered != null) {
            scattered.restart(valueWidth, Row.NO_TIME, false);
            return scattered;
        }
        addMetadata(0, firstOfValue);
        return row;
    }

    @Override
    public void commit(byte[] raw, int from, int to) {
        completeRow();
        records.commit(raw, from, to);
    }

    @Override
    public void commit(Supplier<String> rawText) {
        completeRow();
        records.commit(rawText);
    }

    private void completeRow() {
        if (scattered == null) {
            addMetadata(firstOfValue + valueWidth, slots.length);
        } else {
            Row value = scattered.finish();
            int next = 0;
            for (Metadata metadata : slots) {
                if (metadata == null) {
                    row.addCell(value, next++);
                } else {
                    add(metadata);
                }
            }
        }
    }

    @Override
    public void malformed(int part, long offset, String rawText, String detail) {
        records.malformed(record.partition(), offset, rawText, detail);
    }

    private void addTombstone(long offset) {
        row = records.begin(record.partition(), offset);
        for (int slot = 0; slot < slots.length; slot++) {
            Metadata metadata = slots[slot];
            if (metadata != null) {
                add(metadata);
            } else if (wholeRecord && slot == slots.length - 1) {
                row.add(CellType.JSON, NO_FIELDS, 0, NO_FIELDS.length);
            } else {
                row.addMissing();
            }
        }
        records.commitTombstone(record.epochMillis());
    }

    private void addMetadata(int from, int to) {
        for (int slot = from; slot < to; slot++) {
            add(requireNonNull(slots[slot]));
        }
    }

    private void add(Metadata metadata) {
        switch (metadata) {
            case TOPIC -> row.addValue(topic);
            case PARTITION -> row.addLong(record.partition());
            case OFFSET -> row.addLong(record.offset());
            case TIMESTAMP -> row.addLong(record.epochMillis());
            case KEY ->
                row.addValue(
                        record.has(Part.KEY)
                                ? Utf8.decode(record.bytes(), record.start(Part.KEY), record.end(Part.KEY))
                                : null);
            case HEADERS -> row.addValue(headersAsText());
            case TOMBSTONE -> row.addBoolean(!record.has(Part.VALUE));
            case ROWKIND -> row.addValue(record.has(Part.VALUE) ? "upsert" : "delete");
            case RAWKEY -> record.addCell(Part.KEY, row);
            case RAWHEADERS -> record.addCell(Part.HEADERS, row);
        }
    }

    private Map<String, @Nullable Object> headersAsText() {
        Map<String, @Nullable Object> headers = new LinkedHashMap<>();
        for (Header header : RawHeaders.decode(record.bytes(), record.start(Part.HEADERS), record.end(Part.HEADERS))) {
            headers.put(header.key(), text(header.value()));
        }
        return headers;
    }

    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
