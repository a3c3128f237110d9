package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.Prepared;
import dev.braid.connector.Recovery;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.model.SameRows;
import dev.braid.row.RowBuffer;
import java.util.ArrayList;
import java.util.List;

/** Shows a checkpoint's rows only once that is durable, and only once, as a sink with transactions does. */
final class CommittingSink implements Sink, SinkWriter {
    private final List<Fact> committed = new ArrayList<>();
    private final List<Fact> delivered = new ArrayList<>();

    /** By its number, all the rows before each checkpoint that was prepared. */
    private final List<List<Fact>> secured = new ArrayList<>();

    private List<Fact> resumed = List.of();

    List<Fact> rows() {
        return SameRows.inAnyOrder(committed);
    }

    @Override
    public void recover(Recovery recovery) {
        resumed = recovery.saved()
                .map(saved -> secured.get(new StateReader(saved).readInt()))
                .orElse(List.of());
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        delivered.clear();
        delivered.addAll(resumed);
        commit(resumed);
        return this;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        List<Fact> facts = new ArrayList<>();
        rows.forEach(row -> facts.add(Fact.of(row)));
        return () -> delivered.addAll(facts);
    }

    @Override
    public Prepared prepare(long epoch) {
        List<Fact> rows = List.copyOf(delivered);
        return new Prepared() {
            @Override
            public byte[] secure() {
                secured.add(rows);
                return StateWriter.bytesOf(out -> out.writeLong(secured.size() - 1));
            }

            @Override
            public void commit() {
                CommittingSink.this.commit(rows);
            }
        };
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {}

    /** Takes back the rows of a checkpoint that has been damaged, which only a test can do. */
    void forgetCommits() {
        committed.clear();
    }

    private void commit(List<Fact> rows) {
        assertThat(rows.size())
                .as("the rows of the checkpoint, against those already shown")
                .isGreaterThanOrEqualTo(committed.size());
        committed.addAll(rows.subList(committed.size(), rows.size()));
    }
}
