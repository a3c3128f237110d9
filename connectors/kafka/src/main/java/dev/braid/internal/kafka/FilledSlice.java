package dev.braid.internal.kafka;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.internal.core.connect.FillingReader;
import dev.braid.internal.core.connect.MessageBytes;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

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
        MessageBytes message =
                new MessageBytes(record.key(), record.value(), RawHeaders.encode(record.headers()), record.timestamp());
        size += PackedRecords.sizeOf(message.key(), message.headers(), message.value());
        if (!decoder.mayGoWhole(RecordSizes.length(message.value()))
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
}
