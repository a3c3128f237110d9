package dev.braid.internal.runtime.state;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.runtime.state.heap.StoredShelf;
import dev.braid.row.Row;
import java.util.function.UnaryOperator;

/**
 * How a shelf is saved, by any store. The rows of one key come in that key's order, and otherwise in any; each has the
 * number of its turn, by which rows that are due together are put back in order.
 */
final class SavedRows {
    private static final int END = 0;
    private static final int WITHOUT_KEY = 1;
    private static final int WITH_KEY = 2;

    private SavedRows() {}

    static StoredShelf.Receiver writer(StateWriter out) {
        return (key, row, due, marks, turn) -> {
            out.writeLong(key == null ? WITHOUT_KEY : WITH_KEY);
            if (key != null) {
                writeKey(key, out);
            }
            out.writeRow(row);
            out.writeLong(due);
            out.writeLong(marks);
            out.writeLong(turn);
        };
    }

    static void end(StateWriter out) {
        out.writeLong(END);
    }

    static void read(StateReader in, UnaryOperator<Row> relayout, StoredShelf.Receiver receiver) {
        for (int kind = in.readInt(); kind != END; kind = in.readInt()) {
            if (kind != WITH_KEY && kind != WITHOUT_KEY) {
                throw StateReader.damaged("a held row is of no known kind");
            }
            Key key = kind == WITH_KEY ? readKey(in) : null;
            receiver.accept(key, relayout.apply(in.readRow()), in.readLong(), in.readInt(), in.readLong());
        }
    }

    static void writeKey(Key key, StateWriter out) {
        out.writeBytes(key.bytes(), key.from(), key.from() + key.length());
    }

    static Key readKey(StateReader in) {
        byte[] bytes = in.readBytes();
        return new Key(bytes, 0, bytes.length);
    }
}
