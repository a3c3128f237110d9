package dev.braid.internal.runtime.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.PlanBuilder;
import dev.braid.internal.runtime.harness.Terms;
import dev.braid.internal.runtime.job.MemorySource.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a job moves rows while it runs, and how it stops when a source or sink fails. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunningJobTest {
    private final MemoryJob job = new MemoryJob();
    private final PlanBuilder plan = new PlanBuilder();

    /** Copies enough rows to fill many of a sink's batches. */
    private MemorySource copyManyRows() {
        String filler = "x".repeat(500);
        MemorySource source = job.source(
                "in",
                LongStream.range(0, 5000)
                        .mapToObj(time -> Line.of("r", time, filler))
                        .toList());
        source.chunkSize = 37;
        plan.write("out", plan.scan("in", false, PlanBuilder.eventTime(0, false)));
        return source;
    }

    private MemorySource live(String name, Line... lines) {
        MemorySource source = job.source(name, lines);
        source.live = true;
        source.chunkSize = 1;
        return source;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 6})
    void rowsKeepTheirOrderThroughManyBatches(int threads) {
        MemorySource source = copyManyRows();

        job.run(plan.build(), threads, 256);

        assertThat(job.sink("out").column(Fact.TIME))
                .isEqualTo(LongStream.range(0, 5000).boxed().toList());
        assertThat(job.sink("out").finished).isTrue();
        assertThat(job.sink("out").closed).isTrue();
        assertThat(source.openReaders).isZero();
    }

    @ParameterizedTest
    @CsvSource({"read, 1", "read, 4", "decode, 1", "decode, 4", "encode, 1", "encode, 4", "deliver, 1", "deliver, 4"})
    void aFailureStopsTheJobAndClosesEverythingUnfinished(String stage, int threads) {
        MemorySource source = copyManyRows();
        MemorySink sink = job.sink("out");
        BraidException failure = new BraidException(ErrorCode.INTERNAL, "It broke.", "");
        Runnable fail = () -> {
            throw failure;
        };
        switch (stage) {
            case "read" -> source.atEnd = fail;
            case "decode" -> source.whileDecoding = fail;
            case "encode" -> sink.whileEncoding = fail;
            default -> sink.whileDelivering = fail;
        }

        assertThatThrownBy(() -> job.run(plan.build(), threads, 256)).isSameAs(failure);

        assertThat(sink.finished).isFalse();
        assertThat(sink.closed).isTrue();
        assertThat(source.openReaders).isZero();
    }

    @Test
    void aFileThatChangesBetweenItsTwoReadingsIsRefused() {
        List<Line> lines = new ArrayList<>(LongStream.range(10, 20)
                .mapToObj(time -> Line.of("r", time, 1L))
                .toList());
        job.source("in", lines).atEnd = () -> lines.set(9, Line.of("r", 0L, 1L));
        plan.write(
                "out",
                plan.step(new Operation.Union(true), plan.scan("in", false, PlanBuilder.eventTime(Times.END, false))));

        assertThatThrownBy(() -> job.run(plan.build(), 1, 256)).hasMessageContaining("changed while it was being read");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aLiveJoinGivesItsRowsWhileItsSourcesAreOpen(int threads) throws Exception {
        MemorySource left = live("left", Line.of("a1", 10L, 1L), Line.of("a2", 30L, 1L), Line.of("a3", 50L, 1L));
        MemorySource right = live("right", Line.of("b1", 12L, 1L), Line.of("b2", 40L, 1L));
        Join join = Terms.join(Join.Type.LEFT, new Pairing.Interval(Gap.within(5)));
        Scan.EventTime time = PlanBuilder.eventTime(0, false);
        plan.write("out", plan.step(join, plan.scan("left", true, time), plan.scan("right", true, time)));
        BlockingQueue<Fact> out = job.sink("out").visible;
        CompletableFuture<Tally> running = CompletableFuture.supplyAsync(() -> job.run(plan.build(), threads, 256));

        left.released.release();
        right.released.release();
        assertThat(out.take().cells()).contains("a1", "b1");
        left.released.release(2);
        right.released.release();
        assertThat(out.take().cells()).contains("a2").doesNotContain("b2");
        assertThat(running).isNotDone();
        left.released.release();
        right.released.release();

        assertThat(running.get().sinks()).isEqualTo(Map.of("out", 3L));
    }

    @Test
    void aLiveRecordFromTheFutureMakesNoOtherLate() {
        long now = Times.NANOS_PER_SECOND;
        live("in", Line.of("future", 1000 * now, 1L), Line.of("present", now, 1L), Line.of("past", now - 6, 1L))
                .released
                .release(4);
        plan.write("out", plan.step(new Operation.Union(true), plan.scan("in", true, PlanBuilder.eventTime(5, false))));

        job.run(plan);

        assertThat(job.sink("out").column(Fact.ID)).containsExactly("present", "future");
        assertThat(job.rejects.column(3)).containsExactly("past");
    }
}
