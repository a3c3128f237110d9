package dev.braid.internal.formats.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.internal.formats.testing.TestRecovery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** One start of a job, as far as its journal goes. Nothing is written until the test says so. */
final class JournalRun implements AutoCloseable {
    final TestEnvironment environment = new TestEnvironment();
    final List<String> acknowledged = new ArrayList<>();
    final TestRecovery recovery;
    final SourceState state;
    final Journal journal;
    private final Queue<Runnable> writes = new ArrayDeque<>();

    JournalRun(Path folder, long mostBytes, byte... bookmark) {
        environment.limits = Limits.STANDARD.with(Limit.JOURNAL_SIZE, mostBytes);
        JournalThreads unused = environment.commons.get(JournalThreads.class, () -> new JournalThreads(writes::add));
        recovery = new TestRecovery(folder, bookmark);
        state = new SourceState(TestEnvironment.endpoint("in", folder), environment);
        state.recover(recovery, true);
        journal = state.openJournal();
    }

    static List<Path> segmentsIn(Path folder) throws IOException {
        return DurableFiles.list(folder.resolve("journal-test-0"));
    }

    void append(String... entries) {
        for (String entry : entries) {
            assertThat(journal.append(entry.getBytes(UTF_8), () -> acknowledged.add(entry)))
                    .isTrue();
        }
    }

    /** Appends them as one frame. */
    void write(String... entries) {
        append(entries);
        while (!writes.isEmpty()) {
            writes.remove().run();
        }
    }

    List<String> readAll() {
        List<String> entries = new ArrayList<>();
        while (journal.isReadable()) {
            journal.read().forEach(frame -> frame.entries().forEach(entry -> entries.add(new String(entry, UTF_8))));
        }
        return entries;
    }

    byte[] bookmark() {
        return state.bookmark(new byte[0]);
    }

    @Override
    public void close() {
        write();
        journal.close();
    }
}
