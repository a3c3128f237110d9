package dev.braid.internal.runtime.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.StateWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** A {@link CheckpointFile} that is being written. It counts for nothing until it is published under its name. */
final class CheckpointDraft implements AutoCloseable {
    static final int BUFFER_BYTES = 64 << 10;

    private final Path path;
    private final FileChannel file;
    private final CRC32C checksum = new CRC32C();
    private final OutputStream stream;
    private final StateWriter out;

    CheckpointDraft(Path path) throws IOException {
        this.path = path;
        this.file = FileChannel.open(path, CREATE, TRUNCATE_EXISTING, WRITE);
        this.stream = new CheckedOutputStream(Channels.newOutputStream(file), checksum);
        this.out = new StateWriter(stream, BUFFER_BYTES);
        try {
            stream.write((CheckpointFile.HEADING + CheckpointFile.FORMAT + "\n").getBytes(US_ASCII));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Adds one step's state, which has so many rows and values. */
    SavedStep.Holdings add(Consumer<StateWriter> state, long rows, long values) throws IOException {
        long start = file.position();
        try {
            state.accept(out);
            out.flush();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return new SavedStep.Holdings(start, file.position() - start, rows, values);
    }

    /** Completes the file, and returns once it would outlast a loss of power under its name. */
    void publish(Checkpoint checkpoint, Path name) throws IOException {
        long start = add(checkpoint::save, 0, 0).offset();
        stream.write(ByteBuffer.allocate(Long.BYTES).putLong(start).array());
        stream.write(ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) checksum.getValue())
                .array());
        file.force(true);
        file.close();
        DurableFiles.rename(path, name);
    }

    /** A draft that was not published gives its room back. */
    @Override
    public void close() {
        try {
            file.close();
            Files.deleteIfExists(path);
        } catch (IOException ignored) {
            // The next draft has the same name, and replaces it.
        }
    }
}
