package dev.braid.internal.http;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.RecordSink;
import dev.braid.connector.Selection;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Stands in for a job: opens endpoints, and notes the field "n" of each record that it reads. */
final class TestJob extends TestEnvironment {
    static final Selection FIELD_N =
            new Selection(List.of(new Selection.Field("n", Selection.Reading.DETECTED)), false);

    static Endpoint endpoint(String... namesAndValues) {
        return endpoint("web", Path.of("."), namesAndValues);
    }

    /** A loopback port that nothing listens on. */
    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Reads until there are so many records, or the source ends. */
    static List<String> take(SourceReader reader, int count) {
        List<String> records = new ArrayList<>();
        RowBuilder builder = new RowBuilder();
        RecordSink sink = new RecordSink() {
            @Override
            public RowBuilder begin(int part, long offset) {
                builder.restart(1, Row.NO_TIME, false);
                return builder;
            }

            @Override
            public void commit(byte[] raw, int from, int to) {
                records.add(String.valueOf(builder.finish().value(0)));
            }

            @Override
            public void malformed(int part, long offset, String rawText, String detail) {
                records.add("malformed " + rawText);
            }
        };
        while (records.size() < count) {
            Chunk chunk = reader.next();
            if (chunk == null) {
                break;
            }
            chunk.decode(sink);
        }
        return records;
    }
}
