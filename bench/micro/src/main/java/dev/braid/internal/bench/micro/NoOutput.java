package dev.braid.internal.bench.micro;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.row.RowBuffer;
import java.util.List;

/** Takes rows and does not encode them, as even the {@code nop} connector would. */
final class NoOutput implements SinkConnector, SinkWriter {
    static final String TYPE = "none";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public List<String> properties() {
        return List.of();
    }

    @Override
    public Sink open(Endpoint endpoint, Environment environment) {
        return layouts -> this;
    }

    @Override
    public Parcel encode(int query, RowBuffer rows) {
        return () -> {};
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}

    @Override
    public void close() {}
}
