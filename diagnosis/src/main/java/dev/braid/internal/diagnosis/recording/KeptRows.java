package dev.braid.internal.diagnosis.recording;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The rows of one input, numbered as they came, and the outcome of each that did not match. */
public final class KeptRows {
    private static final int PAGE_BYTES = 1 << 20;
    private static final int FIRST_PAGE_BYTES = 1 << 12;
    private static final int FIRST_CAPACITY = 64;

    private final List<byte[]> pages = new ArrayList<>(List.of(new byte[FIRST_PAGE_BYTES]));
    private int pageFill;
    private int size;
    private long[] places = new long[FIRST_CAPACITY];
    private @Nullable Outcome[] outcomes = new Outcome[FIRST_CAPACITY];

    // Chains by the hash of a row's bytes, newest first, in which a link is a row's number plus one.
    private int[] heads = {};
    private int[] links = {};
    private int chained;

    /** Keeps a copy, and returns its number. */
    int add(Row row) {
        int length = row.sizeInBytes();
        byte[] page = pages.get(pages.size() - 1);
        if (length > page.length - pageFill) {
            page = new byte[Math.max(length, Math.min(PAGE_BYTES, page.length * 4))];
            pages.add(page);
            pageFill = 0;
        }
        if (size == places.length) {
            places = Arrays.copyOf(places, size * 2);
            outcomes = Arrays.copyOf(outcomes, size * 2);
        }
        System.arraycopy(row.bytes(), row.offset(), page, pageFill, length);
        places[size] = ((long) (pages.size() - 1) << Integer.SIZE) | pageFill;
        pageFill += length;
        return size++;
    }

    public int size() {
        return size;
    }

    public Row row(int number) {
        long place = places[number];
        return new Row(pages.get((int) (place >>> Integer.SIZE)), (int) place);
    }

    public boolean hasMissed(int number) {
        return outcomes[number] == Outcome.UNMATCHED || outcomes[number] == Outcome.NO_KEY;
    }

    public boolean endedAs(int number, Outcome outcome) {
        return outcomes[number] == outcome;
    }

    void end(int number, Outcome outcome) {
        outcomes[number] = outcome;
    }

    /** The newest of the rows with these very bytes that passes the test. An operator hands back copies. */
    public int numberOf(Row row, IntPredicate test) {
        chainNewRows();
        Key bytes = bytesOf(row);
        for (int link = heads[bytes.hashCode() & (heads.length - 1)]; link != 0; link = links[link - 1]) {
            Row kept = row(link - 1);
            if (bytes.matches(kept.bytes(), kept.offset(), kept.offset() + kept.sizeInBytes()) && test.test(link - 1)) {
                return link - 1;
            }
        }
        throw new IllegalStateException("a step spoke of a row that it was never given");
    }

    void end(Row row, Outcome outcome) {
        end(numberOf(row, number -> outcomes[number] == null), outcome);
    }

    /** Left until a row is looked for, so that an input in which all match never pays for it. */
    private void chainNewRows() {
        if (heads.length < places.length) {
            heads = new int[places.length];
            links = new int[places.length];
            chained = 0;
        }
        for (; chained < size; chained++) {
            int bucket = bytesOf(row(chained)).hashCode() & (heads.length - 1);
            links[chained] = heads[bucket];
            heads[bucket] = chained + 1;
        }
    }

    private static Key bytesOf(Row row) {
        return new Key(row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
    }
}
