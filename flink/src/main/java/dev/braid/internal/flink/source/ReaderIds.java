package dev.braid.internal.flink.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.StateReader;
import dev.braid.internal.core.saved.StateWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/**
 * Names the reader of a source that has no checkpoint yet. A journal and a broker's session go by that name, so a start
 * that chose another would lose the messages that the last one acknowledged.
 */
final class ReaderIds {
    private static final int FORMAT = 1;

    private ReaderIds() {}

    /** It is the same for every attempt of a run, and with a folder also for the runs after it. */
    static String of(String runId, int step, Optional<Path> folder) {
        String ofThisRun = UUID.nameUUIDFromBytes((runId + " " + step).getBytes(UTF_8))
                .toString()
                .replace("-", "");
        return folder.map(own -> firstNotedIn(own, ofThisRun)).orElse(ofThisRun);
    }

    private static String firstNotedIn(Path folder, String candidate) {
        Path note = folder.resolve("reader");
        try {
            if (Files.exists(note)) {
                StateReader in = new StateReader(Files.readAllBytes(note));
                in.requireFormat(FORMAT, "A source's note on Flink");
                return in.readText();
            }
            DurableFiles.createFolder(folder);
            DurableFiles.replace(note, StateWriter.bytesOf(out -> {
                out.writeLong(FORMAT);
                out.writeText(candidate);
            }));
            return candidate;
        } catch (IOException e) {
            throw new BraidException(
                            ErrorCode.STATE_UNWRITABLE,
                            "A source cannot keep its state in '" + folder + "': " + DurableFiles.reason(e) + ".",
                            "Check that every machine of the cluster may write there, and that there is room.")
                    .causedBy(e);
        }
    }
}
