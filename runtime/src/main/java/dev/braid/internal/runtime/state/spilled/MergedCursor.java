package dev.braid.internal.runtime.state.spilled;

import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import java.util.function.BiPredicate;

/** Two walks over parts of one shelf, as one. */
final class MergedCursor implements Shelf.Cursor {
    private final Shelf.Cursor preferred;
    private final Shelf.Cursor other;
    private final BiPredicate<Row, Row> overtakes;
    private Shelf.Cursor current;
    private boolean preferredIsOnRow = true;
    private boolean otherIsOnRow;

    /** The preferred cursor's row comes first, unless the other's overtakes it. */
    MergedCursor(Shelf.Cursor preferred, Shelf.Cursor other, BiPredicate<Row, Row> overtakes) {
        this.preferred = preferred;
        this.other = other;
        this.overtakes = overtakes;
        this.current = preferred;
        this.otherIsOnRow = other.next();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // It is one of two known objects.
    public boolean next() {
        if (current == preferred) {
            preferredIsOnRow = preferredIsOnRow && preferred.next();
        } else {
            otherIsOnRow = otherIsOnRow && other.next();
        }
        if (!preferredIsOnRow && !otherIsOnRow) {
            return false;
        }
        boolean othersTurn = otherIsOnRow && (!preferredIsOnRow || overtakes.test(other.row(), preferred.row()));
        current = othersTurn ? other : preferred;
        return true;
    }

    @Override
    public Row row() {
        return current.row();
    }

    @Override
    public long due() {
        return current.due();
    }

    @Override
    public int marks() {
        return current.marks();
    }

    @Override
    public void mark(int marks) {
        current.mark(marks);
    }

    @Override
    public void release() {
        current.release();
    }
}
