package dev.braid.internal.formats.journal;

import dev.braid.connector.Recovery;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.Leftovers;
import java.io.IOException;
import java.nio.file.Path;

/** Entries of a journal that its job has not read. */
public final class JournalLeftovers implements Leftovers {
    @Override
    public boolean areIn(Recovery saved, String type) {
        if (!hasJournal(saved.folder(), type)) {
            return false;
        }
        Bookmark bookmark = saved.saved().map(Bookmark::of).orElse(Bookmark.START);
        return SourceState.survey(saved, type, bookmark).endNumber()
                > bookmark.position().number();
    }

    private static boolean hasJournal(Path folder, String type) {
        try {
            return DurableFiles.list(folder).stream()
                    .anyMatch(own -> String.valueOf(own.getFileName()).startsWith(SourceState.FOLDER_PREFIX + type));
        } catch (IOException e) {
            throw JournalFaults.unreadable(folder, e);
        }
    }
}
