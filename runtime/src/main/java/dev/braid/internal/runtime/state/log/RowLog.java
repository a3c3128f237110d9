package dev.braid.internal.runtime.state.log;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.state.heap.Footprint;
import dev.braid.row.Row;
import dev.braid.row.Stamps;
import org.jspecify.annotations.Nullable;

/** Entries end to end, in the order in which they fall due. One that is released early stays until the head passes it. */
final class RowLog {
    final Pages pages;

    private long head;
    private long headDue = Times.END;
    private long size;
    private long released;
    private byte[] lastPage = {};
    private int lastAt;

    RowLog(Footprint footprint) {
        this.pages = new Pages(footprint);
        this.head = pages.end();
    }

    /** The position of the first entry that is not released, or past them all. */
    long head() {
        return head;
    }

    long headDue() {
        return headDue;
    }

    /** How many entries are not released. */
    long size() {
        return size;
    }

    /** How many released entries still take room. */
    long released() {
        return released;
    }

    /** Adds the row, unless it belongs before the last or there is no room for it. */
    boolean append(@Nullable Key key, Row row, long due, int marks, boolean byTime) {
        int rowBytes = row.sizeInBytes();
        int entryBytes = Entry.sizeFor(key, row, rowBytes);
        if (!pages.hasRoomFor(entryBytes) || (size > 0 && isBeforeLast(row, due, byTime))) {
            return false;
        }
        long position = pages.take(entryBytes);
        byte[] page = pages.array(position);
        int at = Pages.offset(position);
        Entry.write(page, at, entryBytes, due, marks);
        Entry.writeRow(page, at, key, row, rowBytes);
        // Storing a reference costs more than comparing it.
        if (page != lastPage) {
            lastPage = page;
        }
        lastAt = at;
        if (size++ == 0) {
            head = position;
            headDue = due;
            pages.giveBackBefore(position);
        }
        return true;
    }

    /** The position of the entry after this one, released or not. */
    long after(long position) {
        return pages.after(position, Entry.size(pages.array(position), Pages.offset(position)));
    }

    void release(long position) {
        if (position == head) {
            removeFirst();
        } else {
            Entry.release(pages.array(position), Pages.offset(position));
            size--;
            released++;
        }
    }

    private void removeFirst() {
        if (--size == 0) {
            head = pages.end();
            headDue = Times.END;
            released = 0;
        } else {
            long position = after(head);
            for (; released > 0 && Entry.isReleased(pages.array(position), Pages.offset(position)); released--) {
                position = after(position);
            }
            head = position;
            headDue = Entry.due(pages.array(position), Pages.offset(position));
        }
        pages.giveBackBefore(head);
    }

    private boolean isBeforeLast(Row row, long due, boolean byTime) {
        return due < Entry.due(lastPage, lastAt)
                || (byTime
                        && Stamps.compareInTime(row.bytes(), row.offset(), lastPage, lastAt + Entry.HEADER_BYTES) < 0);
    }
}
