package dev.braid.internal.runtime.state.disk;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs of records, read as one. Runs may be added while it is read, and of equal records the earlier added comes
 * first. However many are added, few are open: the newest are merged whenever there are many of one generation.
 *
 * @param <T> a record as it is compared
 */
public final class RunQueue<T> {
    /** Takes a run's records, in order. */
    public interface Appender {
        void append(byte[] bytes, int from, int to);
    }

    private static final int RUNS_MERGED_AT_ONCE = 48;

    private final Scratch scratch;
    private final Function<byte[], T> decoder;
    private final Comparator<T> order;
    private final boolean ownsRuns;

    /** Oldest first. */
    private final List<Head> heads = new ArrayList<>();

    /** The head with the least record is kept out of the heap, which it need not enter for as long as it stays least. */
    private @Nullable Head least;

    private final PriorityQueue<Head> others = new PriorityQueue<>(this::compare);
    private long runsAdded;

    public RunQueue(Scratch scratch, Function<byte[], T> decoder, Comparator<T> order) {
        this(scratch, decoder, order, true);
    }

    private RunQueue(Scratch scratch, Function<byte[], T> decoder, Comparator<T> order, boolean ownsRuns) {
        this.scratch = scratch;
        this.decoder = decoder;
        this.order = order;
        this.ownsRuns = ownsRuns;
    }

    public void addRun(Consumer<Appender> writing) {
        open(write(writing), 0, 0);
        while (hasFullGeneration()) {
            mergeFrom(heads.size() - RUNS_MERGED_AT_ONCE);
        }
    }

    /** Null if it is empty. */
    public @Nullable T first() {
        return least == null ? null : least.value;
    }

    public void removeFirst() {
        Head head = requireNonNull(least);
        if (!head.moveOn()) {
            heads.remove(head);
            release(head.run);
            least = others.poll();
        } else if (!others.isEmpty() && compare(others.element(), head) < 0) {
            least = others.remove();
            others.add(head);
        }
    }

    /** A queue of the same records, which takes nothing from this one, and serves only until this one changes. */
    public RunQueue<T> view() {
        return viewFrom(0);
    }

    public void clear() {
        heads.forEach(head -> release(head.run));
        heads.clear();
        others.clear();
        least = null;
    }

    private boolean hasFullGeneration() {
        int count = heads.size();
        return count >= RUNS_MERGED_AT_ONCE
                && heads.get(count - RUNS_MERGED_AT_ONCE).generation == heads.get(count - 1).generation;
    }

    private void mergeFrom(int oldest) {
        RunQueue<T> view = viewFrom(oldest);
        Run merged = write(out -> {
            for (Head head = view.least; head != null; head = view.least) {
                out.append(head.record, 0, head.record.length);
                view.removeFirst();
            }
        });
        int generation = heads.get(oldest).generation + 1;
        while (heads.size() > oldest) {
            release(heads.remove(heads.size() - 1).run);
        }
        others.clear();
        others.addAll(heads);
        least = others.poll();
        open(merged, 0, generation);
    }

    private RunQueue<T> viewFrom(int oldest) {
        RunQueue<T> view = new RunQueue<>(scratch, decoder, order, false);
        for (Head head : heads.subList(oldest, heads.size())) {
            view.open(head.run, head.position, head.generation);
        }
        return view;
    }

    private Run write(Consumer<Appender> writing) {
        Run run = new Run(scratch);
        try {
            writing.accept(run::add);
            run.finish();
            return run;
        } catch (RuntimeException e) {
            run.close();
            throw e;
        }
    }

    private void open(Run run, long position, int generation) {
        Head head = new Head(run, position, generation);
        if (!head.moveOn()) {
            release(run);
            return;
        }
        heads.add(head);
        others.add(head);
        if (least != null) {
            others.add(least);
        }
        least = others.remove();
    }

    private void release(Run run) {
        if (ownsRuns) {
            run.close();
        }
    }

    private int compare(Head first, Head second) {
        int byValue = order.compare(first.value, second.value);
        return byValue != 0 ? byValue : Long.compare(first.age, second.age);
    }

    /** A run, and the first of its records that is still in the queue. */
    private final class Head {
        final Run run;
        final int generation;
        final long age = runsAdded++;
        final Run.Reader reader;
        long position;
        byte[] record = {};

        @Nullable
        T value;

        Head(Run run, long position, int generation) {
            this.run = run;
            this.generation = generation;
            this.reader = run.readFrom(position);
        }

        boolean moveOn() {
            position = reader.position();
            byte[] next = reader.next();
            if (next != null) {
                record = next;
                value = decoder.apply(next);
            }
            return next != null;
        }
    }
}
