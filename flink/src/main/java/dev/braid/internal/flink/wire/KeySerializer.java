package dev.braid.internal.flink.wire;

import dev.braid.internal.core.key.Key;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A key as its bytes. Flink finds its key group from {@link Key#hashCode}, which is therefore part of the format. */
public final class KeySerializer extends VersionedSerializer<Key> {
    private static final long serialVersionUID = 1;

    @Override
    protected int format() {
        return 1;
    }

    @Override
    public Key createInstance() {
        return Key.EMPTY;
    }

    @Override
    public Key copy(Key key) {
        return key.copy();
    }

    @Override
    public void serialize(Key key, DataOutputView out) throws IOException {
        writeBytes(key.bytes(), key.from(), key.length(), out);
    }

    @Override
    public Key deserialize(DataInputView in) throws IOException {
        byte[] bytes = readBytes(in);
        return new Key(bytes, 0, bytes.length);
    }
}
