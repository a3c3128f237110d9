package dev.braid.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Chunk;
import dev.braid.connector.KeyedMessage;
import dev.braid.connector.RecordSink;
import dev.braid.internal.core.connect.FillingReader;
import dev.braid.row.RowBuilder;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A slice whose records go straight to a sink, on the fetching thread. */
final class FilledSlice implements Slice {
    private final RecordDecoder decoder;
    private final RecordSink sink;
    private int size;

    FilledSlice(RecordDecoder decoder, RecordSink sink) {
        this.decoder = decoder;
        this.sink = sink;
    }

    @Override
    public void open(int lane) {
        sink.openLane(lane);
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> record) {
        Fetched message =
                new Fetched(record.timestamp(), record.key(), RawHeaders.encode(record.headers()), record.value());
        size += PackedRecords.sizeOf(message.key, message.headers, message.value);
        if (!decoder.mayGoWhole(RecordSizes.length(message.value))
                || !sink.takeWhole(record.partition(), Offsets.pack(record.offset()), message)) {
            decodeAlone(record);
        }
    }

    @Override
    public int sizeInBytes() {
        return size;
    }

    @Override
    public Chunk finish(List<Integer> endedLanes, Runnable taken) {
        endedLanes.forEach(sink::endLane);
        return new FillingReader.Filled() {
            @Override
            public RecordSink sink() {
                return sink;
            }

            @Override
            public void taken() {
                taken.run();
            }
        };
    }

    private void decodeAlone(ConsumerRecord<byte[], byte[]> record) {
        PackedRecords alone = new PackedRecords();
        alone.add(record);
        decoder.decode(alone, sink);
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Fetched(long epochMillis, byte @Nullable [] key, byte @Nullable [] headers, byte @Nullable [] value)
            implements KeyedMessage {
        @Override
        public boolean has(Part part) {
            return bytesOrNull(part) != null;
        }

        @Override
        public byte[] bytesOf(Part part) {
            return requireNonNull(bytesOrNull(part));
        }

        @Override
        public void addCell(Part part, RowBuilder out) {
            out.addBytes(bytesOrNull(part));
        }

        private byte @Nullable [] bytesOrNull(Part part) {
            return part == Part.KEY ? key : part == Part.HEADERS ? headers : value;
        }
    }
}
