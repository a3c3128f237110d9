package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.braid.connector.Refusal;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.outbox.Outbox;
import dev.braid.internal.formats.send.Outgoing;
import dev.braid.internal.formats.send.Transport;
import dev.braid.row.Row;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A record as an outbox keeps it, with the rows to set aside if it is refused. */
record StagedRecord(ProducerRecord<byte[], byte[]> record, int query, List<Row> rows) {
    private static final long NO_TIMESTAMP = -1;

    /** Adds each of a writer's messages to the outbox. */
    static Transport transportTo(Outbox outbox, RecordMaker records) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        StateWriter out = new StateWriter(entry, 4096);
        return new Transport() {
            @Override
            public boolean isTombstone(int query, Row row) {
                return records.isTombstone(query, row);
            }

            @Override
            public void send(Outgoing message) {
                entry.reset();
                new StagedRecord(records.make(message), message.query(), message.rows()).write(out);
                out.flush();
                outbox.add(message.query(), message.rowCount(), entry.toByteArray());
            }
        };
    }

    static StagedRecord read(byte[] entry) {
        StateReader in = new StateReader(entry);
        String topic = in.readText();
        long time = in.readLong();
        byte[] key = readNullable(in);
        byte[] value = readNullable(in);
        byte[] rawHeaders = readNullable(in);
        List<Header> headers = rawHeaders == null ? null : RawHeaders.decode(rawHeaders, 0, rawHeaders.length);
        int query = in.readInt();
        List<Row> rows = new ArrayList<>();
        for (int left = in.readCount(); left > 0; left--) {
            rows.add(in.readRow());
        }
        return new StagedRecord(
                new ProducerRecord<>(topic, null, time == NO_TIMESTAMP ? null : time, key, value, headers),
                query,
                rows);
    }

    List<Refusal.Failed> refusals(String detail) {
        return rows.stream().map(row -> new Refusal.Failed(query, row, detail)).toList();
    }

    private void write(StateWriter out) {
        out.writeText(record.topic());
        out.writeLong(requireNonNullElse(record.timestamp(), NO_TIMESTAMP));
        writeNullable(record.key(), out);
        writeNullable(record.value(), out);
        writeNullable(RawHeaders.encode(record.headers()), out);
        out.writeLong(query);
        out.writeLong(rows.size());
        rows.forEach(out::writeRow);
    }

    private static void writeNullable(byte @Nullable [] bytes, StateWriter out) {
        out.writeBoolean(bytes != null);
        if (bytes != null) {
            out.writeBytes(bytes);
        }
    }

    private static byte @Nullable [] readNullable(StateReader in) {
        return in.readBoolean() ? in.readBytes() : null;
    }
}
