package dev.braid.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Passes on the values of one stored column, working each entry of a dictionary out only once. */
final class LeafValues extends PrimitiveConverter {
    private final Type storage;
    private final Meanings.Meaning meaning;
    private final Consumer<@Nullable Object> parent;
    private @Nullable Dictionary dictionary;
    private @Nullable Object[] entries = new Object[0];

    LeafValues(Field field, Consumer<@Nullable Object> parent) {
        this.storage = field.element().getType();
        this.meaning = Meanings.of(field.element());
        this.parent = parent;
    }

    @Override
    public boolean hasDictionarySupport() {
        return true;
    }

    @Override
    public void setDictionary(Dictionary next) {
        dictionary = next;
        entries = new Object[next.getMaxId() + 1];
    }

    @Override
    public void addValueFromDictionary(int id) {
        if (entries[id] == null) {
            entries[id] = meaning.of(stored(requireNonNull(dictionary), id));
        }
        parent.accept(entries[id]);
    }

    @Override
    public void addBinary(Binary value) {
        parent.accept(meaning.of(value.getBytes()));
    }

    @Override
    public void addBoolean(boolean value) {
        parent.accept(value);
    }

    @Override
    public void addDouble(double value) {
        parent.accept(meaning.of(value));
    }

    @Override
    public void addFloat(float value) {
        addDouble(widen(value));
    }

    @Override
    public void addInt(int value) {
        addLong(value);
    }

    @Override
    public void addLong(long value) {
        parent.accept(meaning.of(value));
    }

    private Object stored(Dictionary known, int id) {
        return switch (storage) {
            case BOOLEAN -> known.decodeToBoolean(id);
            case INT32 -> Long.valueOf(known.decodeToInt(id));
            case INT64 -> known.decodeToLong(id);
            case FLOAT -> widen(known.decodeToFloat(id));
            case DOUBLE -> known.decodeToDouble(id);
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                known.decodeToBinary(id).getBytes();
        };
    }

    /** By its digits, so that 0.1 does not become 0.10000000149011612. */
    private static double widen(float value) {
        return Double.parseDouble(Float.toString(value));
    }
}
