package dev.braid.internal.http;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkWriter;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.formats.message.MessageFormat;
import dev.braid.internal.formats.message.PayloadEncoder;
import dev.braid.row.RowBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sends one request at a time, so rows keep their order and a slow server slows the job. */
final class RestSink implements Sink {
    private final MessageFormat format;
    private final Retries retries;
    private final int batchSize;
    private final boolean sendsArrays;

    RestSink(Endpoint endpoint, Environment environment, Retries.Sleeper sleeper) {
        Settings settings = new Settings(endpoint);
        this.format = MessageFormat.of(endpoint, environment.limits());
        this.batchSize = settings.number("BATCHSIZE", 1, 1_000_000);
        this.sendsArrays = settings.text("BATCHSIZE").isPresent();
        if (sendsArrays && format.kind() != MessageFormat.Kind.JSON) {
            throw settings.invalid("BATCHSIZE", "needs FORMAT=\"json\"", "Remove one of the two.");
        }
        String contentType = switch (format.kind()) {
            case JSON -> "application/json";
            case DELIMITED -> "text/plain; charset=utf-8";
            case BINARY -> "application/octet-stream";
        };
        String url = settings.required("URL", "https://example.com/rows");
        String method = settings.choice("METHOD", "POST", "PUT", "PATCH");
        Caller caller = new Caller(settings, url, method, contentType, environment.limits());
        this.retries = new Retries(settings, caller, sleeper, environment);
    }

    @Override
    public List<Path> files() {
        return List.of();
    }

    @Override
    public SinkWriter start(List<Layout> layouts) {
        List<PayloadEncoder> encoders = layouts.stream().map(format::encoder).toList();
        return new SinkWriter() {
            @Override
            public Parcel encode(int query, RowBuffer rows) {
                List<byte[]> payloads = encoders.get(query).encode(rows);
                List<byte[]> bodies = sendsArrays ? arrays(payloads) : payloads;
                return () -> bodies.forEach(body -> retries.call(body, ErrorCode.OUTPUT_UNWRITABLE));
            }

            @Override
            public void flush() {
                // Each row has been answered for by the time its parcel is delivered.
            }

            @Override
            public void finish() {}

            @Override
            public void close() {}
        };
    }

    private List<byte[]> arrays(List<byte[]> payloads) {
        List<byte[]> bodies = new ArrayList<>();
        for (int first = 0; first < payloads.size(); first += batchSize) {
            ByteOutput array = new ByteOutput(256);
            for (byte[] payload : payloads.subList(first, Math.min(payloads.size(), first + batchSize))) {
                array.write(array.size() == 0 ? '[' : ',');
                array.write(payload);
            }
            array.write(']');
            bodies.add(array.toByteArray());
        }
        return bodies;
    }
}
