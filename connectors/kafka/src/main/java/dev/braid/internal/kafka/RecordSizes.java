package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** How many bytes a record and its parts have. */
final class RecordSizes {
    private static final int HEADER_FRAMING_BYTES = 8;

    private RecordSizes() {}

    static int length(byte @Nullable [] part) {
        return part == null ? 0 : part.length;
    }

    /** Its key, value and headers, before any compression. */
    static long of(ProducerRecord<byte[], byte[]> record) {
        long bytes = (long) length(record.key()) + length(record.value());
        for (Header header : record.headers().toArray()) {
            bytes += HEADER_FRAMING_BYTES + header.key().getBytes(UTF_8).length + length(header.value());
        }
        return bytes;
    }
}
