package dev.braid.internal.formats.plugin;

import dev.braid.internal.formats.write.Destination;
import java.io.OutputStream;

/** A destination for a library that wants a stream. Closing it does nothing. */
public final class DestinationStream extends OutputStream {
    private final Destination destination;
    private long position;

    public DestinationStream(Destination destination) {
        this.destination = destination;
    }

    /** How many bytes have been written. */
    public long position() {
        return position;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        destination.write(bytes, offset, offset + length);
        position += length;
    }
}
