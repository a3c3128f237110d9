package dev.braid.internal.flink.wire;

import dev.braid.internal.core.key.Key;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A row is one run of bytes already, so to send it is one copy. */
public final class EnvelopeSerializer extends VersionedSerializer<Envelope> {
    private static final long serialVersionUID = 1;

    @Override
    protected int format() {
        return 1;
    }

    @Override
    public Envelope createInstance() {
        return Envelope.ofReport(new byte[0]);
    }

    @Override
    public Envelope copy(Envelope envelope) {
        return new Envelope(
                envelope.route(),
                envelope.retracts(),
                envelope.key().copy(),
                envelope.copyOfBytes(),
                0,
                envelope.length());
    }

    @Override
    public void serialize(Envelope envelope, DataOutputView out) throws IOException {
        Key key = envelope.key();
        out.writeInt(envelope.route());
        out.writeBoolean(envelope.retracts());
        writeBytes(key.bytes(), key.from(), key.length(), out);
        writeBytes(envelope.bytes(), envelope.from(), envelope.length(), out);
    }

    @Override
    public Envelope deserialize(DataInputView in) throws IOException {
        int route = in.readInt();
        boolean retracts = in.readBoolean();
        byte[] key = readBytes(in);
        byte[] bytes = readBytes(in);
        return new Envelope(route, retracts, new Key(key, 0, key.length), bytes, 0, bytes.length);
    }
}
