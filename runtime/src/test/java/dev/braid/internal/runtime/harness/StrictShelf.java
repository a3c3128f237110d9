package dev.braid.internal.runtime.harness;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** A shelf as a plain list that is sorted for every search. It lends only copies. */
final class StrictShelf implements Shelf {
    /** A held row. It is searchable, under its partition, only if it was held with a key. */
    static final class Entry {
        final List<byte[]> loans = new ArrayList<>();
        Key partition;
        boolean searchable;
        Row row;
        long due;
        int marks;
        long heldAt;
        long queuedAt;
    }

    private final Scope scope;
    private final List<Entry> entries;
    private final Order order;
    private final DueHandler handler;
    private long changes;

    StrictShelf(Scope scope, List<Entry> entries, Order order, DueHandler handler) {
        this.scope = scope;
        this.entries = entries;
        this.order = order;
        this.handler = handler;
        this.changes = entries.stream().mapToLong(entry -> entry.queuedAt).max().orElse(0);
    }

    @Override
    public void hold(Key key, Row row, long due, int marks) {
        if (key != null) {
            scope.requireVisible(key);
        }
        Entry entry = new Entry();
        entry.partition = scope.partition();
        entry.searchable = key != null;
        entry.row = row.copy();
        entry.due = due;
        entry.marks = marks;
        entry.heldAt = ++changes;
        entry.queuedAt = changes;
        entries.add(entry);
    }

    @Override
    public Cursor ascending(Key key, long from, long to) {
        return new Walk(search(key, from, to, ownOrder().thenComparingLong(entry -> entry.heldAt)));
    }

    @Override
    public Cursor descending(Key key, long from, long to) {
        return new Walk(search(
                key,
                from,
                to,
                ownOrder().thenComparingLong(entry -> entry.heldAt).reversed()));
    }

    Optional<Entry> firstDue() {
        return entries.stream()
                .min(Comparator.<Entry>comparingLong(entry -> entry.due)
                        .thenComparing(ownOrder())
                        .thenComparingLong(entry -> entry.queuedAt));
    }

    void handle(Entry entry) {
        Falling falling = new Falling();
        falling.entry = entry;
        scope.run(entry.partition, () -> handler.onDue(falling));
        if (!falling.postponed) {
            entries.remove(entry);
        }
    }

    private Comparator<Entry> ownOrder() {
        return (first, second) -> order == Order.TIME ? Stamps.compareInTime(first.row, second.row) : 0;
    }

    private Iterator<Entry> search(Key key, long from, long to, Comparator<Entry> direction) {
        scope.requireVisible(key);
        return entries.stream()
                .filter(entry -> entry.searchable && entry.partition.equals(key))
                .filter(entry -> order != Order.TIME || (from <= entry.row.time() && entry.row.time() <= to))
                .sorted(direction)
                .toList()
                .iterator();
    }

    private abstract class View implements Held {
        Entry entry;

        @Override
        public Row row() {
            byte[] copy = scope.lend(held().row.bytes());
            entry.loans.add(copy);
            return new Row(copy, 0);
        }

        @Override
        public long due() {
            return held().due;
        }

        @Override
        public int marks() {
            return held().marks;
        }

        @Override
        public void mark(int marks) {
            held().marks = marks;
        }

        Entry held() {
            if (!entries.contains(entry)) {
                throw new AssertionError("a row was used after its release");
            }
            return entry;
        }
    }

    private final class Falling extends View implements Due {
        boolean postponed;

        @Override
        public Key key() {
            Key key = held().partition;
            return entry.searchable ? new Key(scope.lend(Scope.bytes(key)), 0, key.length()) : null;
        }

        @Override
        public void postpone(long due) {
            held().due = due;
            entry.queuedAt = ++changes;
            postponed = true;
        }
    }

    private final class Walk extends View implements Cursor {
        private final Iterator<Entry> found;
        private long changesSeen = changes;

        Walk(Iterator<Entry> found) {
            this.found = found;
        }

        @Override
        public boolean next() {
            if (changesSeen != changes) {
                throw new AssertionError("the shelf changed under a cursor");
            }
            entry = found.hasNext() ? found.next() : null;
            return entry != null;
        }

        @Override
        public void release() {
            entries.remove(held());
            entry.loans.forEach(Scope::scribble);
            changesSeen = ++changes;
        }
    }
}
