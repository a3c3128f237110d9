package dev.braid.internal.api.edge;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Chunk;
import dev.braid.connector.Limits;
import dev.braid.connector.PolledReader;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.api.record.JsonObjects;
import dev.braid.internal.api.step.MessageParts;
import dev.braid.internal.api.step.Payload;
import dev.braid.internal.core.connect.MessageBytes;
import dev.braid.internal.formats.json.JsonPayloadDecoder;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.typed.OpaqueHeaders;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Takes a source's place in a test. Objects are encoded on the way in, so that the source's own decoding is tried. */
public final class PipedSource extends ObjectSource {
    private static final byte[] NO_BYTES = {};

    private final Payload payload;
    private final boolean hasOwnTime;
    private final Queue<MessageBytes> unread = new ArrayDeque<>();
    private long offset;
    private boolean draining;

    /** With {@code hasOwnTime} it stands for a log, whose messages have keys, headers and timestamps. */
    public PipedSource(String name, Payload payload, boolean hasOwnTime) {
        super(name);
        this.hasOwnTime = hasOwnTime;
        this.payload = payload;
    }

    public void pipe(@Nullable Object key, @Nullable Object value, long epochMillis) {
        if (!(payload instanceof Payload.Bytes codecs)) {
            pipeBytes(null, JsonObjects.json(value), epochMillis);
            return;
        }
        OpaqueHeaders headers = new OpaqueHeaders(null);
        byte[] keyBytes =
                key == null || codecs.keys() == null ? null : codecs.keys().encode(key, headers);
        byte[] valueBytes = value == null ? null : codecs.values().encode(value, headers);
        unread.add(new MessageBytes(keyBytes, valueBytes, headers.bytes(), epochMillis));
    }

    public void pipeBytes(byte @Nullable [] key, byte @Nullable [] value, long epochMillis) {
        unread.add(new MessageBytes(key, value, null, epochMillis));
    }

    boolean hasUnread() {
        return !draining && !unread.isEmpty();
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public List<String> metadata() {
        return hasOwnTime ? List.of(MessageParts.KEY, MessageParts.HEADERS, MessageParts.TIMESTAMP) : List.of();
    }

    @Override
    public SourceReader read(Selection selection) {
        JsonPayloadDecoder json = new JsonPayloadDecoder(selection, Limits.STANDARD);
        return new PolledReader() {
            @Override
            public boolean isReady() {
                return draining || !unread.isEmpty();
            }

            /** The driver works after each record that it pipes, and so needs no waking. */
            @Override
            public void whenReady(Runnable listener) {}

            @Override
            public @Nullable Chunk next() {
                MessageBytes message = unread.poll();
                if (message == null) {
                    return null;
                }
                long position = ++offset;
                return payload instanceof Payload.Bytes
                        ? records -> add(message, selection, position, records)
                        : records -> addFields(message, selection, json, position, records);
            }

            @Override
            public boolean drain() {
                draining = true;
                return true;
            }

            @Override
            public void close() {}
        };
    }

    /** Decodes a message's fields into a row of their own, so as to put its metadata among them. */
    private static void addFields(
            MessageBytes message, Selection selection, JsonPayloadDecoder json, long position, RecordSink records) {
        RowBuilder fields = new RowBuilder();
        json.decode(requireNonNullElse(message.value(), NO_BYTES), position, new RecordSink() {
            @Override
            public RowBuilder begin(int part, long offset) {
                fields.restart(selection.width(), Row.NO_TIME, false);
                return fields;
            }

            @Override
            public void commit(byte[] raw, int from, int to) {
                Row decoded = fields.finish();
                RowBuilder row = records.begin(0, position);
                for (int slot = 0; slot < selection.width(); slot++) {
                    Selection.Field field = slot < selection.fields().size()
                            ? selection.fields().get(slot)
                            : null;
                    if (field != null && field.reading() == Selection.Reading.METADATA) {
                        row.addValue(part(message, field.name()));
                    } else {
                        row.addCell(decoded, slot);
                    }
                }
                records.commit(raw, from, to);
            }

            @Override
            public void malformed(int part, long offset, String rawText, String detail) {
                records.malformed(part, offset, rawText, detail);
            }
        });
    }

    private static void add(MessageBytes message, Selection selection, long position, RecordSink records) {
        if (records.takeWhole(0, position, message)) {
            return;
        }
        RowBuilder row = records.begin(0, position);
        for (Selection.Field field : selection.fields()) {
            row.addValue(part(message, field.name()));
        }
        records.commit(NO_BYTES, 0, 0);
    }

    private static @Nullable Object part(MessageBytes message, String name) {
        return switch (name) {
            case MessageParts.PAYLOAD -> message.value();
            case MessageParts.KEY -> message.key();
            case MessageParts.HEADERS -> message.headers();
            case MessageParts.TIMESTAMP -> message.epochMillis();
            default -> null;
        };
    }
}
