package dev.braid.internal.file.resume;

import dev.braid.connector.Recovery;
import dev.braid.internal.core.saved.Leftovers;
import java.nio.file.Path;

/** The rows in a {@link LoggedWriter}'s log. Their file has them only if the job was finished. */
public final class LoggedRows implements Leftovers {
    public static Path logOf(Recovery lent) {
        return lent.folder().resolve("rows");
    }

    public static boolean areUnwritten(Recovery lent) {
        return lent.wasInterrupted() && FileVersion.of(logOf(lent)).size() > 0;
    }

    @Override
    public boolean areIn(Recovery saved, String type) {
        return areUnwritten(saved);
    }
}
