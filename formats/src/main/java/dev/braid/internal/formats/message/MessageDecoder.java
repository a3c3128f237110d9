package dev.braid.internal.formats.message;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.internal.formats.read.Oversize;
import dev.braid.internal.formats.read.PayloadDecoder;
import dev.braid.internal.formats.text.Utf8;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes records of messages, for one thread at a time. */
final class MessageDecoder {
    private final Limits limits;
    private final int mostBytes;
    private final ExtraFields extras;
    private final PayloadDecoder payloads;
    private final RowBuilder decoded = new RowBuilder();

    MessageDecoder(MessageFormat format, Selection selection, List<String> extraNames, List<String> metadata) {
        limits = format.limits();
        mostBytes = limits.get(Limit.RECORD_SIZE);
        extras = new ExtraFields(selection, extraNames, metadata);
        payloads = format.payloadDecoder(extras.fromPayload());
    }

    void decode(Message message, long number, RecordSink records) {
        byte[] payload = message.payload();
        int part = MessagePositions.part(number);
        long offset = MessagePositions.offset(number);
        if (payload.length > mostBytes) {
            String detail = "the message is past " + Oversize.describe(limits, Limit.RECORD_SIZE);
            records.malformed(part, offset, Utf8.excerpt(payload, 0, payload.length), detail);
        } else {
            payloads.decode(payload, offset, new Completion(part, message.extras(), records));
        }
    }

    /** Gives the records of one payload what only its message knows: their part, and their extra fields. */
    private final class Completion implements RecordSink {
        private final int messagePart;
        private final List<? extends @Nullable Object> values;
        private final RecordSink records;
        private long recordOffset;

        Completion(int messagePart, List<? extends @Nullable Object> values, RecordSink records) {
            this.messagePart = messagePart;
            this.values = values;
            this.records = records;
        }

        @Override
        public RowBuilder begin(int part, long offset) {
            if (extras.isEmpty()) {
                return records.begin(messagePart, offset);
            }
            recordOffset = offset;
            decoded.restart(extras.fromPayload().width(), Row.NO_TIME, false);
            return decoded;
        }

        @Override
        public void commit(byte[] raw, int from, int to) {
            addExtras();
            records.commit(raw, from, to);
        }

        @Override
        public void commit(Supplier<String> rawText) {
            addExtras();
            records.commit(rawText);
        }

        private void addExtras() {
            if (!extras.isEmpty()) {
                extras.combine(decoded.finish(), values, records.begin(messagePart, recordOffset));
            }
        }

        @Override
        public void malformed(int part, long offset, String rawText, String detail) {
            records.malformed(messagePart, offset, rawText, detail);
        }
    }
}
