package dev.braid.internal.kafka;

import dev.braid.connector.Chunk;
import dev.braid.connector.RecordSink;
import dev.braid.internal.formats.pool.Pool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A slice that keeps its records' bytes, for any of the job's threads to decode. */
final class PackedSlice implements Slice {
    /** Makes one reader's slices, which share their buffers and decoders. */
    static final class Maker implements Supplier<Slice> {
        private final Supplier<RecordDecoder> newDecoder;
        private final Pool<RecordDecoder> idleDecoders = new Pool<>();
        private final Pool<PackedRecords> spareBuffers = new Pool<>();

        Maker(Supplier<RecordDecoder> newDecoder) {
            this.newDecoder = newDecoder;
        }

        @Override
        public Slice get() {
            PackedRecords spare = spareBuffers.take();
            return new PackedSlice(this, spare != null ? spare : new PackedRecords());
        }

        private void decodeAndReuse(PackedRecords records, RecordSink sink) {
            RecordDecoder idle = idleDecoders.take();
            RecordDecoder decoder = idle != null ? idle : newDecoder.get();
            decoder.decode(records, sink);
            records.clear();
            spareBuffers.give(records);
            idleDecoders.give(decoder);
        }
    }

    private final Maker maker;
    private final PackedRecords records;
    private final List<Integer> opened = new ArrayList<>();

    private PackedSlice(Maker maker, PackedRecords records) {
        this.maker = maker;
        this.records = records;
    }

    @Override
    public void open(int lane) {
        opened.add(lane);
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> record) {
        records.add(record);
    }

    @Override
    public int sizeInBytes() {
        return records.sizeInBytes();
    }

    @Override
    public Chunk finish(List<Integer> endedLanes, Runnable taken) {
        return new Chunk() {
            @Override
            public void decode(RecordSink sink) {
                opened.forEach(sink::openLane);
                maker.decodeAndReuse(records, sink);
                endedLanes.forEach(sink::endLane);
            }

            @Override
            public void taken() {
                taken.run();
            }
        };
    }
}
