package dev.braid.internal.file.resume;

import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the files of one path stood at a checkpoint.
 *
 * @param location the path, as the sink or its template gave it
 * @param number what sets the next file's name apart
 * @param open null between two files
 */
public record SavedSeries(
        String location,
        List<String> columns,
        boolean isAtFirstFile,
        int number,
        @Nullable Open open) {
    /** The file that was being written, with so many messages of so many bytes before any compression. */
    public record Open(String file, Mark mark, Instant openedAt, long messages, long bytes) {}

    public SavedSeries with(Open file) {
        return new SavedSeries(location, columns, isAtFirstFile, number, file);
    }

    public void save(StateWriter out) {
        out.writeText(location);
        out.writeTexts(columns);
        out.writeBoolean(isAtFirstFile);
        out.writeLong(number);
        out.writeBoolean(open != null);
        if (open != null) {
            out.writeText(open.file());
            open.mark().save(out);
            out.writeLong(open.openedAt().toEpochMilli());
            out.writeLong(open.messages());
            out.writeLong(open.bytes());
        }
    }

    public static SavedSeries restore(StateReader in) {
        return new SavedSeries(
                in.readText(),
                in.readTexts(),
                in.readBoolean(),
                in.readInt(),
                in.readBoolean() ? restoreOpen(in) : null);
    }

    private static Open restoreOpen(StateReader in) {
        return new Open(
                in.readText(), Mark.restore(in), Instant.ofEpochMilli(in.readLong()), in.readLong(), in.readLong());
    }
}
