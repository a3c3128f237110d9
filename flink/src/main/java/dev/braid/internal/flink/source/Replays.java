package dev.braid.internal.flink.source;

import dev.braid.connector.Recovery;
import dev.braid.connector.Source;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.flink.task.Task;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds out for the sinks, which run apart from the sources, whether the rows after a checkpoint would come again. */
public final class Replays {
    private Replays() {}

    /** It is for the client's sources, which are never read. */
    public static boolean everySourceOf(Task client) {
        return IntStream.range(0, client.plan.steps().size())
                .filter(step -> client.stages.step(step).operation() instanceof Scan scan
                        && !scan.isLookedUp()
                        && !scan.isRefreshed())
                .allMatch(step -> canReplay(client, step));
    }

    private static boolean canReplay(Task client, int step) {
        Source source = client.source(step);
        if (!source.canReplay()) {
            // Only once it has been recovered does it know whether it has a journal.
            client.folderOf(step).ifPresent(folder -> source.recover(new Trial(folder.resolve("unused"))));
        }
        return source.canReplay();
    }

    /** The start of a new job. To be recovered changes nothing, so the folder is never made. */
    private record Trial(Path folder) implements Recovery {
        @Override
        public String jobId() {
            return "trial";
        }

        @Override
        public long epoch() {
            return 0;
        }

        @Override
        public Optional<byte[]> saved() {
            return Optional.empty();
        }

        @Override
        public boolean wantsJournal() {
            return true;
        }

        @Override
        public boolean replays() {
            throw new IllegalStateException("only a sink may ask whether the job replays");
        }

        @Override
        public void requestCheckpoint() {}
    }
}
