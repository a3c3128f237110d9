package dev.braid.internal.file.resume;

import dev.braid.connector.Prepared;
import dev.braid.connector.Refusal;
import dev.braid.connector.SinkWriter;
import dev.braid.row.RowBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A format that writes as it goes, so that the length of its file says all that a restart needs. */
public record MarkedWriter(SinkWriter format, DurableOutput file, Function<Mark, byte[]> saving) implements SinkWriter {
    @Override
    public Parcel encode(int query, RowBuffer rows) {
        return format.encode(query, rows);
    }

    @Override
    public void flush() {
        format.flush();
    }

    @Override
    public List<Refusal> takeRefusals() {
        return format.takeRefusals();
    }

    @Override
    public Prepared prepare(long epoch) {
        format.flush();
        Supplier<Mark> mark = file.mark();
        return () -> saving.apply(mark.get());
    }

    @Override
    public void finish() {
        format.finish();
    }

    @Override
    public void close() {
        format.close();
    }
}
