package dev.braid.internal.runtime.job;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;

/** Keeps what it is given. Rows reach {@link #visible} only on a flush or at the finish, as with a buffered file. */
final class MemorySink implements Sink, SinkWriter {
    final BlockingQueue<Fact> visible = new LinkedBlockingQueue<>();
    volatile boolean finished;
    volatile boolean closed;
    Runnable whileEncoding = () -> {};
    Runnable whileDelivering = () -> {};
    private final Queue<Fact> delivered = new ConcurrentLinkedQueue<>();

    List<Fact> rows() {
        return List.copyOf(visible);
    }

    /** Each row's cells, with bars between. */
    List<String> lines() {
        return visible.stream()
                .map(fact -> fact.cells().stream().map(String::valueOf).collect(Collectors.joining("|")))
                .toList();
    }

    List<Object> column(int slot) {
        return visible.stream().map(fact -> fact.cell(slot)).toList();
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        return this;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        whileEncoding.run();
        List<Fact> facts = new ArrayList<>();
        rows.forEach(row -> facts.add(Fact.of(row)));
        return () -> {
            whileDelivering.run();
            delivered.addAll(facts);
        };
    }

    @Override
    public void flush() {
        visible.addAll(delivered);
        delivered.clear();
    }

    @Override
    public void finish() {
        flush();
        finished = true;
    }

    @Override
    public void close() {
        closed = true;
    }
}
