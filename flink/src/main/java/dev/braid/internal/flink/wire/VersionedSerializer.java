package dev.braid.internal.flink.wire;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.saved.StateReader;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** A serializer whose name and format version go into Flink's checkpoints, so that a later format can be told from it. */
public abstract class VersionedSerializer<T> extends TypeSerializerSingleton<T> {
    private static final long serialVersionUID = 1;

    protected abstract int format();

    @Override
    public int getLength() {
        return -1;
    }

    @Override
    public boolean isImmutableType() {
        return false;
    }

    @Override
    public T copy(T from, T reuse) {
        return copy(from);
    }

    @Override
    public T deserialize(T reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    protected static void writeBytes(byte[] bytes, int from, int length, DataOutputView out) throws IOException {
        out.writeInt(length);
        out.write(bytes, from, length);
    }

    protected static byte[] readBytes(DataInputView in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    /** Checkpoints name this class and the serializer's, so neither may be renamed. */
    public static final class Snapshot<T> implements TypeSerializerSnapshot<T> {
        private @Nullable VersionedSerializer<T> serializer;

        /** For Flink, which then calls {@link #readSnapshot}. */
        public Snapshot() {}

        Snapshot(VersionedSerializer<T> serializer) {
            this.serializer = serializer;
        }

        @Override
        public int getCurrentVersion() {
            return restoreSerializer().format();
        }

        @Override
        public void writeSnapshot(DataOutputView out) throws IOException {
            out.writeUTF(restoreSerializer().getClass().getName());
        }

        @Override
        public void readSnapshot(int format, DataInputView in, ClassLoader classes) throws IOException {
            Class<VersionedSerializer<T>> type = InstantiationUtil.resolveClassByName(in, classes);
            serializer = InstantiationUtil.instantiate(type);
            StateReader.requireFormat(format, serializer.format(), "A step's state on Flink");
        }

        @Override
        public VersionedSerializer<T> restoreSerializer() {
            return requireNonNull(serializer);
        }

        @Override
        public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> earlier) {
            return earlier.restoreSerializer().equals(serializer)
                    ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                    : TypeSerializerSchemaCompatibility.incompatible();
        }
    }
}
