package dev.braid.internal.flink.wire;

import dev.braid.internal.core.key.Key;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Tells Flink to use one of Braid's serializers for a class, where it would otherwise use Kryo. */
public final class OwnType<T> extends TypeInformation<T> {
    public static final OwnType<Key> KEY = new OwnType<>(Key.class, new KeySerializer());
    public static final OwnType<Envelope> ENVELOPE = new OwnType<>(Envelope.class, new EnvelopeSerializer());

    private static final long serialVersionUID = 1;

    private final Class<T> type;
    private final VersionedSerializer<T> serializer;

    private OwnType(Class<T> type, VersionedSerializer<T> serializer) {
        this.type = type;
        this.serializer = serializer;
    }

    @Override
    public TypeSerializer<T> createSerializer(SerializerConfig config) {
        return serializer;
    }

    @Override
    public Class<T> getTypeClass() {
        return type;
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean isKeyType() {
        return type == Key.class;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof OwnType<?>;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OwnType<?> own && type == own.type;
    }

    @Override
    public int hashCode() {
        return type.getName().hashCode();
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }
}
