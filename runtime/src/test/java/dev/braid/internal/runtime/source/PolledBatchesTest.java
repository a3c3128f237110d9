package dev.braid.internal.runtime.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Chunk;
import dev.braid.connector.Endpoint;
import dev.braid.connector.PolledReader;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.runtime.work.Completion;
import dev.braid.internal.runtime.work.Workers;
import dev.braid.row.Row;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolledBatchesTest {
    private static final RecordShape SHAPE = new RecordShape(
            0,
            new Scan(
                    new Endpoint("feed", "test", Map.of(), Path.of("")),
                    true,
                    List.of(new Scan.Field("number", null, List.of())),
                    false,
                    null));

    private final Queue<Chunk> backlog = new ArrayDeque<>();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4})
    void aBacklogComesOutInOrder(int threads) {
        LongStream.range(0, 500).forEach(this::add);
        try (Workers workers = new Workers("test", threads)) {
            assertThat(readAll(open(workers)))
                    .isEqualTo(LongStream.range(0, 500).boxed().toList());
        }
    }

    @Test
    void nothingIsTakenEarlyIfNoThreadCouldDecodeIt() {
        LongStream.range(0, 3).forEach(this::add);
        try (Workers workers = new Workers("test", 0)) {
            assertThat(open(workers).next()).isNotNull();
            assertThat(backlog).hasSize(2);
        }
    }

    @Test
    void theJobNeitherWaitsForAWorkerThatIsStuckNorPilesUpWorkForIt() {
        LongStream.range(0, 10).forEach(this::add);
        Completion released = new Completion();
        try (Workers workers = new Workers("test", 1)) {
            workers.execute(released::await);
            Batches batches = open(workers);
            for (long number = 0; number < 6; number++) {
                assertThat(batches.next().rows().rowAt(0).value(0)).isEqualTo(number);
            }
            assertThat(backlog).hasSize(4);
            released.succeed();
        }
    }

    @Test
    void aChunkThatWasTakenEarlyIsReadyAndFailsOnlyInItsTurn() {
        add(0);
        add(1);
        backlog.add(records -> {
            throw new IllegalStateException("broken");
        });
        try (Workers workers = new Workers("test", 1)) {
            Batches batches = open(workers);

            assertThat(batches.next().rows().rowAt(0).value(0)).isEqualTo(0L);
            assertThat(backlog).isEmpty();
            assertThat(batches.isReady()).isTrue();
            assertThat(batches.next().rows().rowAt(0).value(0)).isEqualTo(1L);
            assertThatThrownBy(batches::next).hasMessage("broken");
        }
    }

    private void add(long number) {
        backlog.add(records -> {
            records.begin(0, number).addLong(number);
            records.commit(new byte[0], 0, 0);
        });
    }

    private static List<Object> readAll(Batches batches) {
        List<Object> numbers = new ArrayList<>();
        while (batches.isReady()) {
            for (Row row : batches.next().rows()) {
                numbers.add(row.value(0));
            }
        }
        return numbers;
    }

    private Batches open(Workers workers) {
        PolledReader reader = new PolledReader() {
            @Override
            public boolean isReady() {
                return !backlog.isEmpty();
            }

            @Override
            public void whenReady(Runnable listener) {}

            @Override
            public Chunk next() {
                return backlog.poll();
            }

            @Override
            public Chunk nextOfBacklog() {
                return backlog.poll();
            }

            @Override
            public void close() {}
        };
        return new PolledBatches(reader, SHAPE, workers, () -> {});
    }
}
