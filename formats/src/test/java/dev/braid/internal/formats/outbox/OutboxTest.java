package dev.braid.internal.formats.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Layout;
import dev.braid.connector.Prepared;
import dev.braid.connector.Recovery;
import dev.braid.connector.Refusal;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.saved.DurableFiles;
import dev.braid.internal.core.saved.StateWriter;
import dev.braid.internal.formats.testing.Resumption;
import dev.braid.internal.formats.testing.TestEnvironment;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays the job's part against a target in memory, which refuses every row whose number ends in 7. */
@Timeout(60)
class OutboxTest {
    private enum Fault {
        NONE,
        BEFORE_COMMIT,
        AFTER_COMMIT
    }

    @Test
    void aNoteInANewerFormatIsRefused() throws IOException {
        Files.write(folder.resolve("1.written"), StateWriter.bytesOf(out -> out.writeLong(2)));

        assertThatThrownBy(() -> new OutboxFolder(folder).noteWritten(1)).hasMessageContaining("is in format 2");
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Checkpoint(long epoch, byte[] saved, int nextRow, List<Long> refused) {}

    private static final Checkpoint NONE = new Checkpoint(0, null, 0, List.of());

    @TempDir
    Path folder;

    private final List<Long> written = new CopyOnWriteArrayList<>();
    private volatile OptionalLong mark = OptionalLong.empty();
    private volatile Fault fault = Fault.NONE;
    private List<String> columns = List.of("n", "padding");

    static LongStream seeds() {
        return LongStream.range(0, Boolean.getBoolean("braid.long") ? 500 : 4);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void crashesAnywhereLoseAndRepeatNeitherRowsNorRefusals(long seed) {
        Random random = new Random(seed);
        Checkpoint last = NONE;
        while (last.nextRow() < 150) {
            try (Run run = new Run(last, true)) {
                do {
                    run.add(random.nextInt(20), random.nextInt(5) == 0 ? 60_000 : 0);
                    Checkpoint taken = run.secure();
                    if (random.nextInt(6) == 0) {
                        break;
                    }
                    last = taken;
                    fault = Fault.values()[Math.max(0, random.nextInt(7) - 4)];
                    run.prepared.commit();
                } while (random.nextInt(4) > 0);
            } catch (BraidException e) {
                assertThat(e).hasMessageContaining("Crash");
            }
            fault = Fault.NONE;
        }
        try (Run run = new Run(last, true)) {
            Map<Boolean, List<Long>> expected =
                    LongStream.range(0, last.nextRow()).boxed().collect(Collectors.partitioningBy(n -> n % 10 == 7));
            assertThat(run.checkpoint().refused()).isEqualTo(expected.get(true));
            assertThat(written).isEqualTo(expected.get(false));
        }
    }

    @Test
    void aCheckpointsRowsAreLeftOverOnlyUntilTheyAreWritten() {
        try (Run run = new Run(NONE, true)) {
            run.add(3, 0);
            Recovery saved = new Resumption("job", 1, Optional.of(run.secure().saved()), folder, true);
            assertThat(new SavedOutbox.Unwritten().areIn(saved, "any")).isTrue();

            run.prepared.commit();

            assertThat(new SavedOutbox.Unwritten().areIn(saved, "any")).isFalse();
        }
    }

    @Test
    void rowsWaitForTheirCheckpointAndOldFilesGo() throws IOException {
        try (Run run = new Run(NONE, true)) {
            run.add(6, 100_000);
            run.outbox.flush();
            Checkpoint first = run.secure();
            assertThat(written).isEmpty();
            assertThat(run.outbox.unconfirmedRows(0)).isEqualTo(6);
            assertThat(first.saved()).hasSizeLessThan(256 << 10);
            run.prepared.commit();
            assertThat(written).hasSize(6);
            for (int more = 0; more < 4; more++) {
                run.add(1, 0);
                run.checkpoint();
            }
        }
        assertThat(DurableFiles.list(folder)).containsExactly(folder.resolve("4.written"), folder.resolve("5.written"));
    }

    @Test
    void checkpointsThatAreGivenUpDoNotFillItAndTheNextCommitsTheirRows() {
        try (Run run = new Run(NONE, true)) {
            for (int givenUp = 0; givenUp < 40; givenUp++) {
                run.add(1, 0);
                run.secure();
            }
            assertThat(written).isEmpty();
            assertThat(run.outbox.isFull(() -> {})).isFalse();

            run.checkpoint();
            assertThat(written).hasSize(36).isSorted();
        }
    }

    @Test
    void withoutReplayRowsGoAtOnceAndACleanStopRepeatsNone() {
        Checkpoint last;
        try (Run run = new Run(NONE, false)) {
            run.add(9, 0);
            last = run.secure();
            assertThat(written).hasSize(8);
        }
        try (Run run = new Run(last, false)) {
            assertThat(run.checkpoint().refused()).containsExactly(7L);
        }
        assertThat(written).hasSize(8);
        assertThat(mark).isEmpty();
    }

    @Test
    void aMarkThatIsAheadIsRefusedAndSoIsTheFoldersOwnNoteOfIt() {
        Checkpoint first;
        try (Run run = new Run(NONE, true)) {
            first = run.checkpoint();
            run.add(1, 0);
            run.checkpoint();
        }
        mark = OptionalLong.empty();
        assertThatThrownBy(() -> new Run(first, true)).hasMessageContaining("the rows of checkpoint 2");
        mark = OptionalLong.of(3);
        new OutboxFolder(folder).remove(epoch -> true);
        assertThatThrownBy(() -> new Run(first, true)).hasMessageContaining("the rows of checkpoint 3");
    }

    @Test
    void anExpiredMarkMattersOnlyIfACommitIsInDoubt() throws IOException {
        Checkpoint clean;
        try (Run run = new Run(NONE, true)) {
            run.add(1, 0);
            clean = run.checkpoint();
        }
        mark = OptionalLong.empty();
        Checkpoint inDoubt = crashInCommit(clean, 1, 0, Fault.AFTER_COMMIT);
        assertThat(written).containsExactly(0L, 1L);

        mark = OptionalLong.empty();
        assertThatThrownBy(() -> new Run(inDoubt, true)).hasMessageContainingAll("has expired", "2.attempt");
        Files.delete(folder.resolve("2.attempt"));
        new Run(inDoubt, true).close();
        assertThat(written).containsExactly(0L, 1L, 1L);
    }

    @Test
    void changedRowsAndANewerFormatAreRefused() throws IOException {
        Checkpoint last = crashInCommit(NONE, 6, 100_000, Fault.BEFORE_COMMIT);
        Path rows = folder.resolve("1-1.rows");
        byte[] bytes = Files.readAllBytes(rows);
        bytes[1000] ^= 1;
        Files.write(rows, bytes);
        assertThatThrownBy(() -> new Run(last, true)).hasMessageContaining("1-1.rows have changed");

        byte[] newer = StateWriter.bytesOf(out -> out.writeLong(2));
        assertThatThrownBy(() -> new Run(new Checkpoint(1, newer, 0, List.of()), true))
                .hasMessageContaining("is in format 2");
        assertThat(written).isEmpty();
    }

    @Test
    void aRowThatIsRefusedAfterTheJobChangedHasItsNewColumns() {
        Checkpoint last = crashInCommit(NONE, 8, 0, Fault.BEFORE_COMMIT);
        columns = List.of("new", "padding", "n");
        try (Run run = new Run(last, false)) {
            assertThat(run.outbox.takeRefusals())
                    .map(refusal -> ((Refusal.Failed) refusal).row().toString())
                    .containsExactly("[null,\"\",7]");
        }
        assertThat(written).hasSize(7);
    }

    private Checkpoint crashInCommit(Checkpoint from, int rows, int padding, Fault when) {
        try (Run run = new Run(from, true)) {
            run.add(rows, padding);
            Checkpoint taken = run.secure();
            fault = when;
            assertThatThrownBy(run.prepared::commit).hasMessageContaining("Crash");
            fault = Fault.NONE;
            return taken;
        }
    }

    private final class Run implements AutoCloseable {
        final Outbox outbox;
        final List<Long> refused;
        long epoch;
        int nextRow;
        Prepared prepared;

        Run(Checkpoint from, boolean replays) {
            epoch = from.epoch();
            nextRow = from.nextRow();
            refused = new ArrayList<>(from.refused());
            Recovery recovery = new Resumption("job", epoch, Optional.ofNullable(from.saved()), folder, replays);
            outbox = new Outbox(
                    new SavedOutbox("out", recovery, true, () -> mark),
                    List.of(new Layout.Columns(columns)),
                    new ListTarget(),
                    new TestEnvironment());
            outbox.start();
        }

        void add(int rows, int padding) {
            RowBuilder builder = new RowBuilder();
            for (int row = 0; row < rows; row++) {
                builder.restart(2, Row.NO_TIME, false);
                builder.addLong(nextRow++);
                builder.addValue("x".repeat(padding));
                outbox.add(0, 1, builder.finish().copy().bytes());
            }
        }

        Checkpoint secure() {
            prepared = outbox.prepare(++epoch);
            for (Refusal refusal : outbox.takeRefusals()) {
                refused.add((Long) ((Refusal.Failed) refusal).row().value(0));
            }
            return new Checkpoint(epoch, prepared.secure(), nextRow, List.copyOf(refused));
        }

        Checkpoint checkpoint() {
            Checkpoint taken = secure();
            prepared.commit();
            return taken;
        }

        @Override
        public void close() {
            outbox.close();
        }
    }

    private final class ListTarget implements Target {
        @Override
        public OptionalLong fence() {
            mark = OptionalLong.of(mark.orElse(0));
            return mark;
        }

        @Override
        public List<Refusal.Failed> write(Entries entries) {
            return sort(entries, written);
        }

        @Override
        public void writeOnce(long epoch, Entries entries, Notes notes) {
            if (mark.orElseThrow() < epoch) {
                List<Long> taken = new ArrayList<>();
                notes.beforeCommit(sort(entries, taken));
                crashIf(Fault.BEFORE_COMMIT);
                written.addAll(taken);
                mark = OptionalLong.of(epoch);
                crashIf(Fault.AFTER_COMMIT);
            }
        }

        @Override
        public void close() {}

        private List<Refusal.Failed> sort(Entries entries, List<Long> taken) {
            List<Refusal.Failed> refused = new ArrayList<>();
            entries.forEach(entry -> {
                Row row = new Row(entry, 0);
                if ((Long) row.value(0) % 10 == 7) {
                    refused.add(new Refusal.Failed(0, row, "it ends in 7"));
                } else {
                    taken.add((Long) row.value(0));
                }
            });
            return refused;
        }

        private void crashIf(Fault when) {
            if (fault == when) {
                throw new BraidException(ErrorCode.OUTPUT_UNWRITABLE, "Crash.", "");
            }
        }
    }
}
