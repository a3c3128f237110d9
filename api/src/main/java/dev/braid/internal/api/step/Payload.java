package dev.braid.internal.api.step;

import dev.braid.internal.api.record.Untyped;
import dev.braid.typed.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the values of a source's records are made from. */
public sealed interface Payload {
    /** Each record's fields, as an object of this class. */
    record Fields(Class<?> type) implements Payload {}

    /** Each message's bytes. With no codec for keys, they are passed on unread. */
    record Bytes(@Nullable Codec<Object> keys, Codec<Object> values) implements Payload {}

    /** Objects that were given to the topology. */
    record Listed(List<Untyped.Pair> records) implements Payload {}
}
