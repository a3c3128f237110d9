package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.bytes.ByteOutput;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** A record's headers as one run of bytes that keeps their order, repeated names, and null or binary values. */
public final class RawHeaders {
    private static final int NO_VALUE = -1;

    private RawHeaders() {}

    /** Null if there are none. */
    public static byte @Nullable [] encode(Headers headers) {
        ByteOutput out = null;
        for (Header header : headers.toArray()) {
            out = out == null ? new ByteOutput(64) : out;
            write(header.key().getBytes(UTF_8), out);
            write(header.value(), out);
        }
        return out == null ? null : out.toByteArray();
    }

    public static List<Header> decode(byte[] bytes, int from, int to) {
        List<Header> headers = new ArrayList<>();
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        while (in.hasRemaining()) {
            headers.add(new RecordHeader(new String(requireNonNull(read(in)), UTF_8), read(in)));
        }
        return headers;
    }

    private static void write(byte @Nullable [] bytes, ByteOutput out) {
        int at = out.claim(Integer.BYTES);
        ByteBuffer.wrap(out.array()).putInt(at, bytes == null ? NO_VALUE : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    private static byte @Nullable [] read(ByteBuffer in) {
        int length = in.getInt();
        if (length == NO_VALUE) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }
}
