package dev.braid.internal.file.resume;

import dev.braid.internal.core.saved.StateReader;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far files that are read on a schedule have come. Files go by the names that the source finds them under.
 *
 * @param part the number of the latest reading of a file
 * @param partNames the name of each part that has another than the one before it
 * @param hasLooked whether a pass has been begun
 * @param unread the rest of that pass
 * @param begun the first of those as it was when it was opened, or {@link FileVersion#MISSING}
 * @param records how many of that file's records the job has had
 * @param finished the files that have been read, and are yet to be deleted or moved
 */
public record TimedPlace(
        int part,
        SortedMap<Integer, String> partNames,
        boolean hasLooked,
        List<String> unread,
        FileVersion begun,
        long records,
        SortedMap<String, FileVersion> finished) {
    public static final TimedPlace START =
            new TimedPlace(-1, new TreeMap<>(), false, List.of(), FileVersion.MISSING, 0, new TreeMap<>());

    public static TimedPlace restore(Optional<byte[]> saved) {
        return saved.flatMap(SavedKind.TIMED::read).map(TimedPlace::read).orElse(START);
    }

    public byte[] save() {
        return SavedKind.TIMED.write(out -> {
            out.writeLong(part);
            out.writeLong(partNames.size());
            partNames.forEach((number, name) -> {
                out.writeLong(number);
                out.writeText(name);
            });
            out.writeBoolean(hasLooked);
            out.writeTexts(unread);
            begun.save(out);
            out.writeLong(records);
            out.writeLong(finished.size());
            finished.forEach((name, version) -> {
                out.writeText(name);
                version.save(out);
            });
        });
    }

    private static TimedPlace read(StateReader in) {
        int part = in.readInt();
        SortedMap<Integer, String> partNames = new TreeMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            partNames.put(in.readInt(), in.readText());
        }
        boolean hasLooked = in.readBoolean();
        List<String> unread = in.readTexts();
        FileVersion begun = FileVersion.restore(in);
        long records = in.readLong();
        SortedMap<String, FileVersion> finished = new TreeMap<>();
        for (int left = in.readCount(); left > 0; left--) {
            finished.put(in.readText(), FileVersion.restore(in));
        }
        return new TimedPlace(part, partNames, hasLooked, unread, begun, records, finished);
    }
}
