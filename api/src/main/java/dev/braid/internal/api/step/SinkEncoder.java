package dev.braid.internal.api.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Layout;
import dev.braid.internal.api.record.Carriers;
import dev.braid.internal.api.record.Cells;
import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.api.record.Untyped;
import dev.braid.internal.core.connect.KeyedWriter;
import dev.braid.internal.core.time.Times;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.Codec;
import dev.braid.typed.OpaqueHeaders;
import dev.braid.typed.Producing;
import java.time.Clock;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the row that a sink takes: one cell for the value, then one for each part of a message that it carries. */
public final class SinkEncoder implements RowStep.Change {
    /** Is shown each record that has been encoded. The time is {@link Row#NO_TIME} if it has none. */
    public interface Tap {
        void accept(Supplier<@Nullable Object> key, Supplier<@Nullable Object> value, long timeNanos);
    }

    /** What a sink takes each value as. */
    public sealed interface Form {
        /** A JSON object. */
        record Fields() implements Form {}

        /** Bytes. With no codec for keys, one that has no bytes from its source is written as text or JSON. */
        record Bytes(Producing.@Nullable Choice<Object> keys, Producing.Choice<Object> values) implements Form {}

        /**
         * Nothing, for the objects go to a function of the key and the value.
         *
         * @param fillsCollection whether the function adds them to a collection, which the application will read
         */
        record Handed(Untyped.Binary action, boolean fillsCollection) implements Form {}
    }

    /** What a message has beside its value. */
    private enum Part {
        KEY,
        HEADERS,
        TIMESTAMP,
        TOMBSTONE,
        UNKNOWN;

        static Part named(String name) {
            return switch (name) {
                case MessageParts.KEY -> KEY;
                case MessageParts.HEADERS -> HEADERS;
                case MessageParts.TIMESTAMP -> TIMESTAMP;
                case MessageParts.TOMBSTONE -> TOMBSTONE;
                default -> UNKNOWN;
            };
        }
    }

    private final Form form;
    private final Part[] carried;
    private final boolean carriesKey;
    private final Carriers carriers;
    private final @Nullable Tap tap;
    private final @Nullable Clock latest;
    private final RowBuilder out = new RowBuilder();

    /** If the records' times are those of windows, {@code latest} is the wall clock, which no timestamp is to pass. */
    public SinkEncoder(Form form, List<String> carried, Carriers carriers, @Nullable Tap tap, @Nullable Clock latest) {
        this.latest = latest;
        this.form = form;
        this.carried = carried.stream().map(Part::named).toArray(Part[]::new);
        this.carriesKey = carried.contains(MessageParts.KEY);
        this.carriers = carriers;
        this.tap = tap;
    }

    public static Layout layout(Form form) {
        return form instanceof Form.Fields ? new Layout.Document() : new Layout.Columns(List.of(MessageParts.PAYLOAD));
    }

    @Override
    public Row apply(Row row) {
        OpaqueHeaders headers = new OpaqueHeaders(Cells.bytes(row, Cells.HEADERS));
        // The key goes first, as its codec may add headers that the value's reads.
        boolean keepsKey = carriesKey && keepsKeyBytes(row);
        byte[] key = carriesKey && !keepsKey ? key(row, headers) : null;
        out.restartFrom(row, 1 + carried.length);
        addValue(row, headers);
        for (Part part : carried) {
            switch (part) {
                case KEY -> {
                    if (keepsKey) {
                        out.addCell(row, Cells.KEY + 1);
                    } else {
                        out.addBytes(key);
                    }
                }
                case HEADERS -> out.addBytes(headers.bytes());
                case TIMESTAMP -> addTimestamp(row);
                case TOMBSTONE -> out.addBoolean(row.isNull(Cells.VALUE));
                case UNKNOWN -> out.addMissing();
            }
        }
        if (tap != null) {
            Form.Bytes bytes = form instanceof Form.Bytes known ? known : null;
            tap.accept(
                    asWritten(row, Cells.KEY, bytes == null ? null : bytes.keys()),
                    asWritten(row, Cells.VALUE, bytes == null ? null : bytes.values()),
                    row.time());
        }
        return out.finish();
    }

    /** Whether {@link #addMessage} may be called. */
    boolean givesMessages() {
        return form instanceof Form.Bytes && tap == null;
    }

    /** In place of {@link #apply}, for a sink that carries every part. */
    void addMessage(Row row, KeyedWriter.Messages messages) {
        OpaqueHeaders headers = new OpaqueHeaders(Cells.bytes(row, Cells.HEADERS));
        byte[] key = keepsKeyBytes(row) ? Cells.bytes(row, Cells.KEY + 1) : copyOf(key(row, headers));
        byte[] value = copyOf(encode(row, Cells.VALUE, ((Form.Bytes) form).values(), headers));
        messages.add(row, key, headers.bytes(), value, row.time() == Row.NO_TIME ? -1 : timestamp(row));
    }

    /** A message is kept until it is delivered, and by then a serializer may have used its array for another. */
    private static byte @Nullable [] copyOf(byte @Nullable [] bytes) {
        return bytes == null ? null : bytes.clone();
    }

    private void addValue(Row row, OpaqueHeaders headers) {
        if (form instanceof Form.Bytes bytes) {
            out.addBytes(encode(row, Cells.VALUE, bytes.values(), headers));
        } else if (form instanceof Form.Handed handed) {
            Object unused = handed.action().apply(carriers.key(row), carriers.value(row));
            out.addMissing();
        } else {
            byte[] json = JsonObjects.document(carriers.value(row));
            out.add(CellType.JSON, json, 0, json.length);
        }
    }

    private boolean keepsKeyBytes(Row row) {
        if (row.isNull(Cells.KEY)) {
            return false;
        }
        if (form instanceof Form.Bytes bytes && bytes.keys() != null) {
            return keepsItsBytes(row, Cells.KEY, bytes.keys());
        }
        return carriers.of(row, Cells.KEY).externalCodec() != null;
    }

    private byte @Nullable [] key(Row row, OpaqueHeaders headers) {
        if (form instanceof Form.Bytes bytes && bytes.keys() != null) {
            return encode(row, Cells.KEY, bytes.keys(), headers);
        }
        if (row.isNull(Cells.KEY)) {
            return null;
        }
        Object key = carriers.key(row);
        return key instanceof String text ? text.getBytes(UTF_8) : JsonObjects.json(key);
    }

    private byte @Nullable [] encode(Row row, int part, Producing.Choice<Object> choice, OpaqueHeaders headers) {
        if (row.isNull(part)) {
            return null;
        }
        if (keepsItsBytes(row, part, choice)) {
            return Cells.bytes(row, part + 1);
        }
        Object object = carriers.read(row, 0, part);
        return object == null ? Cells.bytes(row, part + 1) : choice.codec().encode(object, headers);
    }

    private boolean keepsItsBytes(Row row, int part, Producing.Choice<Object> choice) {
        Codec<Object> earlier = carriers.of(row, part).externalCodec();
        return earlier != null && (choice.fallback() || earlier.equals(choice.codec()));
    }

    /** What a reader would get, which does not show a change that was made in place. */
    private Supplier<@Nullable Object> asWritten(Row row, int part, Producing.@Nullable Choice<Object> choice) {
        if (choice != null && !row.isNull(part) && keepsItsBytes(row, part, choice)) {
            Row kept = row.copy();
            return () -> carriers.decodeAgain(kept, part);
        }
        Object object = carriers.read(row, 0, part);
        return () -> object;
    }

    private void addTimestamp(Row row) {
        if (row.time() == Row.NO_TIME) {
            out.addMissing();
        } else {
            out.addLong(timestamp(row));
        }
    }

    /** A window that a drain closes may end tomorrow, and a broker refuses a record from so far ahead. */
    private long timestamp(Row row) {
        long millis = Math.floorDiv(row.time(), Times.NANOS_PER_MILLI);
        return latest == null ? millis : Math.min(millis, latest.millis());
    }
}
