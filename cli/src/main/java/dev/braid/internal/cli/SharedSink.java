package dev.braid.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.row.RowBuffer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One output for the like rows of several jobs. Its owner finishes and closes it. */
final class SharedSink implements Sink, AutoCloseable {
    private final Sink sink;
    private @Nullable SinkWriter writer;

    SharedSink(Sink sink) {
        this.sink = sink;
    }

    @Override
    public List<Path> files() {
        return sink.files();
    }

    @Override
    public synchronized SinkWriter start(List<Layout> layouts) {
        SinkWriter shared = writer != null ? writer : sink.start(layouts);
        writer = shared;
        return new SinkWriter() {
            @Override
            public Parcel encode(int query, RowBuffer rows) {
                Parcel parcel = shared.encode(query, rows);
                return () -> alone(parcel::deliver);
            }

            @Override
            public void flush() {
                alone(shared::flush);
            }

            @Override
            public void finish() {
                flush();
            }

            @Override
            public void close() {}
        };
    }

    synchronized void finish() {
        requireNonNull(writer).finish();
    }

    @Override
    public synchronized void close() {
        if (writer != null) {
            writer.close();
        }
    }

    private synchronized void alone(Runnable writing) {
        writing.run();
    }
}
