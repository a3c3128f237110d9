package dev.braid.internal.formats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.internal.formats.read.Input;
import java.io.ByteArrayInputStream;
import java.io.InputStream;

/** An input in memory. A live one gives {@code pieceSize} bytes at a time, so blocks are cut at every kind of place. */
public final class BytesInput implements Input {
    private final byte[] content;
    private final int pieceSize;

    private BytesInput(byte[] content, int pieceSize) {
        this.content = content;
        this.pieceSize = pieceSize;
    }

    public static Input whole(String content) {
        return whole(content.getBytes(UTF_8));
    }

    public static Input whole(byte[] content) {
        return new BytesInput(content, Integer.MAX_VALUE);
    }

    public static Input inPieces(byte[] content, int pieceSize) {
        return new BytesInput(content, pieceSize);
    }

    @Override
    public String name() {
        return "input";
    }

    @Override
    public boolean isLive() {
        return pieceSize != Integer.MAX_VALUE;
    }

    @Override
    public long expectedSize() {
        return isLive() ? 0 : content.length;
    }

    @Override
    public InputStream open(Purpose purpose) {
        return new ByteArrayInputStream(content) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                return super.read(target, offset, Math.min(length, pieceSize));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }
}
