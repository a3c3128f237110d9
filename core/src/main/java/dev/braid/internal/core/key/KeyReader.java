package dev.braid.internal.core.key;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.row.CellType;
import dev.braid.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the keys of rows, for one thread at a time. A key is lent until the next is read. */
public final class KeyReader {
    private final Evaluator[] parts;
    private final int[] slots;

    /** {@link Evaluator#COMPUTED} unless the key is one cell. */
    private final int onlySlot;

    private final boolean nullsMatch;
    private final ByteOutput out = new ByteOutput(64);

    /** With {@code nullsMatch}, null is a value like any other, as in {@code GROUP BY}. */
    public KeyReader(List<Evaluator> parts, boolean nullsMatch) {
        this.parts = parts.toArray(new Evaluator[0]);
        this.nullsMatch = nullsMatch;
        this.slots = new int[parts.size()];
        for (int part = 0; part < slots.length; part++) {
            slots[part] = parts.get(part).slot();
        }
        this.onlySlot = slots.length == 1 ? slots[0] : Evaluator.COMPUTED;
    }

    /**
     * The row's key, or null if a part of it is null and so matches nothing.
     *
     * @throws ValueException if an expression fails
     */
    public @Nullable Key read(Row row) {
        if (onlySlot == Evaluator.COMPUTED) {
            return slots.length == 0 ? Key.EMPTY : assemble(row);
        }
        if (KeyBytes.isOwnKey(row, onlySlot)) {
            return new Key(row.bytes(), row.start(onlySlot), row.end(onlySlot));
        }
        return row.type(onlySlot) == CellType.BYTES ? ofBytes(row, onlySlot) : assemble(row);
    }

    private Key ofBytes(Row row, int slot) {
        out.truncate(0);
        KeyBytes.writeBytes(row.bytes(), row.start(slot), row.end(slot), out);
        return new Key(out.array(), 0, out.size());
    }

    private @Nullable Key assemble(Row row) {
        out.truncate(0);
        for (int part = 0; part < parts.length; part++) {
            if (part > 0) {
                KeyBytes.separate(out);
            }
            if (tryToWriteDirectly(part, row)) {
                continue;
            }
            Object value = parts[part].evaluate(row);
            if (value == null && !nullsMatch) {
                return null;
            }
            KeyBytes.write(value, out);
        }
        return new Key(out.array(), 0, out.size());
    }

    /** Writes a part that need not become an object first, or else nothing. */
    private boolean tryToWriteDirectly(int part, Row row) {
        int slot = slots[part];
        if (slot == Evaluator.COMPUTED) {
            return parts[part].tryToWritePlainText(row, out);
        }
        if (KeyBytes.isOwnKey(row, slot)) {
            out.write(row.bytes(), row.start(slot), row.end(slot));
            return true;
        }
        if (row.type(slot) == CellType.BYTES) {
            KeyBytes.writeBytes(row.bytes(), row.start(slot), row.end(slot), out);
            return true;
        }
        return false;
    }
}
