package dev.braid.internal.flink.sink;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;

/**
 * What a checkpoint keeps of one writer of a sink.
 *
 * @param writerId what brokers and databases know it by, in every run that descends from its first
 * @param epoch the number of the checkpoint, or 0 before the first
 * @param type the connector's that gave the bytes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record SavedSink(String writerId, long epoch, String type, byte[] bytes) {
    private static final int FORMAT = 1;

    static SavedSink fresh(String writerId) {
        return new SavedSink(writerId, 0, "", new byte[0]);
    }

    static SavedSink read(byte[] saved) {
        StateReader in = new StateReader(saved);
        in.requireFormat(FORMAT, "A sink's state on Flink");
        return new SavedSink(in.readText(), in.readLong(), in.readText(), in.readBytes());
    }

    byte[] toBytes() {
        return StateWriter.bytesOf(out -> {
            out.writeLong(FORMAT);
            out.writeText(writerId);
            out.writeLong(epoch);
            out.writeText(type);
            out.writeBytes(bytes);
        });
    }
}
