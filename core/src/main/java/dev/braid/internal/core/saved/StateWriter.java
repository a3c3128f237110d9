package dev.braid.internal.core.saved;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.row.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes what is to outlast the process, for a {@link StateReader}. A failed write is an {@link UncheckedIOException}. */
public final class StateWriter {
    private static final int LONGEST_NUMBER_BYTES = 10;

    private final OutputStream out;
    private final byte[] buffer;
    private int size;

    public StateWriter(OutputStream out, int bufferBytes) {
        this.out = out;
        this.buffer = new byte[Math.max(bufferBytes, LONGEST_NUMBER_BYTES)];
    }

    /** The bytes that the code writes. */
    public static byte[] bytesOf(Consumer<StateWriter> writing) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StateWriter writer = new StateWriter(bytes, 256);
        writing.accept(writer);
        writer.flush();
        return bytes.toByteArray();
    }

    /** Seven bits to a byte, with the sign in the lowest bit, so that small numbers are short. */
    public void writeLong(long value) {
        if (buffer.length - size < LONGEST_NUMBER_BYTES) {
            flush();
        }
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7FL) != 0) {
            buffer[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        buffer[size++] = (byte) rest;
    }

    public void writeBoolean(boolean value) {
        writeLong(value ? 1 : 0);
    }

    public void writeBytes(byte[] bytes) {
        writeBytes(bytes, 0, bytes.length);
    }

    public void writeBytes(byte[] bytes, int from, int to) {
        int length = to - from;
        writeLong(length);
        if (length > buffer.length - size) {
            flush();
        }
        if (length > buffer.length) {
            send(bytes, from, length);
        } else {
            System.arraycopy(bytes, from, buffer, size, length);
            size += length;
        }
    }

    public void writeText(String text) {
        writeBytes(text.getBytes(UTF_8));
    }

    public void writeRow(Row row) {
        writeBytes(row.bytes(), row.offset(), row.offset() + row.sizeInBytes());
    }

    /** Passes what is buffered to the stream, which it does not flush. */
    public void flush() {
        send(buffer, 0, size);
        size = 0;
    }

    public void writeTexts(Collection<String> texts) {
        writeLong(texts.size());
        texts.forEach(this::writeText);
    }

    private void send(byte[] bytes, int from, int length) {
        try {
            out.write(bytes, from, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
