package dev.braid.internal.file;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.Sink;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Opens sources and sinks through the installed connectors, and notes the field "n" of each record that it reads. */
final class TestJob extends TestEnvironment {
    static final Selection FIELD_N =
            new Selection(List.of(new Selection.Field("n", Selection.Reading.DETECTED)), false);

    final List<String> records = new ArrayList<>();

    InputStream input = InputStream.nullInputStream();
    OutputStream output = OutputStream.nullOutputStream();
    boolean terminal;

    private final Path folder;
    private final Connectors connectors = Connectors.installed(this);
    private int endpoints;

    TestJob(Path folder) {
        this.folder = folder;
    }

    Source source(String location, String... namesAndValues) {
        return connectors.source(endpoint("DATASOURCE", location, namesAndValues));
    }

    Sink sink(String location, String... namesAndValues) {
        return connectors.sink(endpoint("PATH", location, namesAndValues));
    }

    List<String> readAll(Source source) {
        records.clear();
        try (SourceReader reader = source.read(FIELD_N)) {
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                decode(source, chunk);
            }
        }
        return List.copyOf(records);
    }

    void decode(Source source, Chunk chunk) {
        chunk.decode(new RecordSink() {
            private final RowBuilder builder = new RowBuilder();
            private String position = "";

            @Override
            public RowBuilder begin(int part, long offset) {
                position = source.position(part, offset);
                builder.restart(1, Row.NO_TIME, false);
                return builder;
            }

            @Override
            public void commit(byte[] raw, int from, int to) {
                records.add(position + " " + builder.finish());
            }

            @Override
            public void malformed(int part, long offset, String rawText, String detail) {
                records.add(source.position(part, offset) + " malformed");
            }
        });
    }

    @Override
    public InputStream standardInput() {
        return input;
    }

    @Override
    public OutputStream standardOutput() {
        return output;
    }

    @Override
    public boolean outputIsTerminal() {
        return terminal;
    }

    private Endpoint endpoint(String property, String location, String... namesAndValues) {
        Map<String, String> properties = new HashMap<>(Map.of(property, location));
        for (int index = 0; index < namesAndValues.length; index += 2) {
            properties.put(namesAndValues[index], namesAndValues[index + 1]);
        }
        return new Endpoint("endpoint" + ++endpoints, "file", properties, folder);
    }
}
