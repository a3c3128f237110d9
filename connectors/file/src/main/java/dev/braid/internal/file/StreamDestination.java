package dev.braid.internal.file;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.write.Destination;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/** Writes to a file or to standard output, and words its failures. Parcels are large, so it has no buffer. */
final class StreamDestination implements Destination {
    private final String name;
    private final OutputStream stream;
    private final boolean isOwned;

    private StreamDestination(String name, OutputStream stream, boolean isOwned) {
        this.name = name;
        this.stream = stream;
        this.isOwned = isOwned;
    }

    /** Writes to a stream that it will not close. */
    static Destination borrow(String name, OutputStream stream) {
        return new StreamDestination(name, stream, false);
    }

    /** Writes to a stream that it will close. */
    static Destination own(String name, OutputStream file, boolean compresses) throws IOException {
        return new StreamDestination(name, compresses ? packed(file) : file, true);
    }

    /** Creates or empties a file. */
    static Destination create(String name, Path path) {
        try {
            return own(name, new FileOutputStream(path.toFile()), FileFormat.isCompressed(path.toString()));
        } catch (IOException e) {
            throw unwritable(name, e);
        }
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        try {
            stream.write(bytes, from, to - from);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void flush() {
        try {
            stream.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void finish() {
        try {
            if (isOwned) {
                stream.close();
            } else {
                stream.flush();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (isOwned) {
                stream.close();
            }
        } catch (IOException ignored) {
            // Either finish() has reported it, or the job has already failed.
        }
    }

    private static OutputStream packed(OutputStream file) throws IOException {
        try {
            return new GZIPOutputStream(file, 64 << 10, true);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    private BraidException failure(IOException cause) {
        if (!isOwned && isBrokenPipe(cause)) {
            return new BraidException(ErrorCode.OUTPUT_CLOSED, "The reader of " + name + " has stopped.", "")
                    .causedBy(cause);
        }
        return unwritable(name, cause);
    }

    static BraidException unwritable(String name, IOException cause) {
        return new BraidException(
                        ErrorCode.OUTPUT_UNWRITABLE,
                        "Writing to " + name + " failed: " + cause.getMessage() + ".",
                        "The output is incomplete. Make room or write elsewhere, and run the job again.")
                .causedBy(cause);
    }

    /** Java gives only the system's message, in the user's language, so this breaks a pipe to learn its wording. */
    private static boolean isBrokenPipe(IOException failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        if (message.contains("pipe") || message.contains("Pipe")) {
            return true;
        }
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return message.equals(broken.getMessage());
        }
    }
}
