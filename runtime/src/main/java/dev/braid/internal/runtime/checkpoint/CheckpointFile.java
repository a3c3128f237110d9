package dev.braid.internal.runtime.checkpoint;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.StateReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * A checkpoint on disk that has been found whole. The file is a line with its format, then each step's state, then the
 * {@link Checkpoint}, then in eight bytes where that starts, and in four the CRC-32C of all that comes before them.
 */
public record CheckpointFile(Path path, long sizeInBytes, Checkpoint checkpoint) {
    static final int FORMAT = 1;
    static final String HEADING = "braid checkpoint ";
    static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;
    private static final Pattern FIRST_LINE = Pattern.compile(HEADING + "(\\d{1,9})\n");
    private static final int LONGEST_FIRST_LINE = 32;

    /** Throws {@code STATE_DAMAGED}, or {@code STATE_MISMATCH} for a newer format. */
    static CheckpointFile read(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            long size = file.size();
            checkFormat(path, bytesAt(file, 0, (int) Math.min(size, LONGEST_FIRST_LINE)));
            if (size < HEADING.length() + TRAILER_BYTES) {
                throw StateReader.damaged("it ends too soon");
            }
            ByteBuffer trailer = bytesAt(file, size - TRAILER_BYTES, TRAILER_BYTES);
            long start = trailer.getLong();
            if (trailer.getInt() != checksum(file, size - Integer.BYTES) || start < 0 || start > size - TRAILER_BYTES) {
                throw StateReader.damaged("its checksum is wrong");
            }
            StateReader in =
                    new StateReader(Channels.newInputStream(file.position(start)), size - TRAILER_BYTES - start);
            return new CheckpointFile(path, size, Checkpoint.restore(in));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Lends the reader one step's state. */
    public void readState(SavedStep step, Consumer<StateReader> reader) {
        SavedStep.Holdings holdings = step.holdings();
        if (holdings.offset() < 0 || holdings.length() < 0 || holdings.length() > sizeInBytes - holdings.offset()) {
            throw StateReader.damaged("the state of " + step.name() + " lies outside its file");
        }
        try (FileChannel file = FileChannel.open(path)) {
            reader.accept(
                    new StateReader(Channels.newInputStream(file.position(holdings.offset())), holdings.length()));
        } catch (IOException e) {
            throw StateFaults.unreadable(path, e);
        } catch (UncheckedIOException e) {
            throw StateFaults.unreadable(path, requireNonNull(e.getCause()));
        }
    }

    private static void checkFormat(Path path, ByteBuffer start) {
        Matcher line = FIRST_LINE.matcher(US_ASCII.decode(start));
        if (!line.lookingAt()) {
            throw StateReader.damaged("it does not start as a checkpoint does");
        }
        int format = Integer.parseInt(line.group(1));
        if (format > FORMAT) {
            throw new BraidException(
                    ErrorCode.STATE_MISMATCH,
                    "'" + path + "' is in checkpoint format " + format + ", and this Braid reads up to " + FORMAT + ".",
                    "Use the newer Braid that wrote it.");
        }
    }

    private static int checksum(FileChannel file, long end) throws IOException {
        CRC32C sum = new CRC32C();
        for (long at = 0; at < end; at += CheckpointDraft.BUFFER_BYTES) {
            sum.update(bytesAt(file, at, (int) Math.min(CheckpointDraft.BUFFER_BYTES, end - at)));
        }
        return (int) sum.getValue();
    }

    private static ByteBuffer bytesAt(FileChannel file, long offset, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, offset + bytes.position()) < 0) {
                throw StateReader.damaged("it ends too soon");
            }
        }
        return bytes.flip();
    }
}
