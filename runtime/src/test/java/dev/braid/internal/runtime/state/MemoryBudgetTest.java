package dev.braid.internal.runtime.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.runtime.harness.Fact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryBudgetTest {
    private static final int BYTES = 1 << 20;
    private static final String PADDING = "x".repeat(1000);

    @TempDir
    Path folder;

    private MemoryBudget budget;

    @BeforeEach
    void makeBudget() {
        budget = new MemoryBudget(BYTES, folder);
    }

    @Test
    void stateWithinTheBudgetTouchesNoFile() {
        budget = new MemoryBudget(BYTES, folder.resolve("missing"));
        try (Holder step = new Holder()) {
            step.hold(200);

            assertThat(budget.takenBytes()).isGreaterThan(200L * PADDING.length());
        }
    }

    @Test
    void stepsShareOneBudgetAndGiveItBack() {
        try (Holder first = new Holder();
                Holder second = new Holder();
                Holder third = new Holder()) {
            for (int round = 0; round < 500; round++) {
                for (Holder step : List.of(first, second, third)) {
                    step.hold(3);
                    assertThat(budget.takenBytes()).isLessThan(BYTES);
                }
            }
            assertThat(folder).isNotEmptyDirectory();
        }

        assertThat(budget.takenBytes()).isZero();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aStepThatEndsLeavesTheRowsOfAnotherAlone() {
        try (Holder staying = new Holder()) {
            try (Holder leaving = new Holder()) {
                staying.hold(2000);
                leaving.hold(2000);
            }

            assertThat(staying.takeAll())
                    .isEqualTo(LongStream.range(0, 2000).boxed().toList());
        }
    }

    @Test
    void onlyFoldersThatNoProcessOwnsAreRemoved() throws IOException {
        Path abandoned = Files.createDirectory(folder.resolve("braid-store-1"));
        Files.createFile(abandoned.resolve("owner"));
        Files.createFile(abandoned.resolve("000009.sst"));
        Path users = Files.createDirectory(folder.resolve("braid-store-notes"));
        Path note = Files.createFile(users.resolve("note.txt"));

        try (Holder running = new Holder()) {
            running.hold(2000);
            budget = new MemoryBudget(BYTES, folder);
            try (Holder later = new Holder()) {
                later.hold(2000);
            }

            assertThat(folder).isDirectoryRecursivelyContaining(file -> file.endsWith("owner"));
        }

        assertThat(abandoned).doesNotExist();
        assertThat(note).exists();
    }

    /** A step that holds rows of one key, numbered by their times. */
    private final class Holder implements AutoCloseable {
        private final StepState state = new StepState(budget);
        private final Shelf shelf = state.shelf(Shelf.Order.ARRIVAL, due -> {});
        private long rows;

        void hold(int count) {
            for (int index = 0; index < count; index++, rows++) {
                shelf.hold(Key.EMPTY, Fact.of("row", rows, null, PADDING).toRow(0, rows), rows, 0);
                state.keepToBudget();
            }
        }

        /** As a queue, so that each search has more removed rows to pass. */
        List<Long> takeAll() {
            List<Long> times = new ArrayList<>();
            for (Shelf.Cursor first = shelf.all(Key.EMPTY); first.next(); first = shelf.all(Key.EMPTY)) {
                times.add(first.row().time());
                first.release();
            }
            return times;
        }

        @Override
        public void close() {
            state.close();
        }
    }
}
