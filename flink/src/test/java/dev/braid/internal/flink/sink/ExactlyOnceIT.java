package dev.braid.internal.flink.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.error.BraidException;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whatever befalls a job on Flink, its outputs, rejects and tally are those of an undisturbed embedded run. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExactlyOnceIT {
    private static final int IN_TOPIC_PER_FEED = EverySink.RECORDS_PER_FEED - 5;
    private static final int IN_TABLE_PER_FEED = EverySink.RECORDS_PER_FEED - 3;

    @TempDir
    Path folder;

    private EverySink job;

    @BeforeEach
    void makeTheOutputs() throws Exception {
        job = new EverySink(folder.resolve("flink"));
        job.feed();
    }

    @Test
    void finiteJobOutlastsFailuresAtItsStartAndInItsFinalCheckpoint() throws Exception {
        Faults.arm("rolled", "secure");
        Faults.arm("lines", "endQuery");
        Faults.arm("topic", "commit");
        Faults.arm("--rejects", "finish");
        try (SteeredRun run = job.newRun(false).start(2)) {
            Tally tally = run.tally();

            assertThat(Faults.haveAllStruck()).isTrue();
            assertSameAsEmbedded(1, tally, withoutRepeats(run.printed()));
        }
    }

    @Test
    void liveJobOutlastsFailuresAroundItsCheckpoints() throws Exception {
        try (SteeredRun run = job.newRun(true).start(2)) {
            run.await(job::hasReadAll);
            fail(run, "lines", "flush");
            run.savepoint();
            feed(run);
            run.savepoint();
            assertThat(job.inTopic()).as("before any checkpoint").isEmpty();
            assertThat(job.inTable()).isEmpty();

            feed(run);
            Faults.arm("topic", "commit");
            Faults.arm("readings", "commit");
            run.checkpoint();
            run.await(Faults::haveAllStruck);
            assertThat(job.inTable()).as("after a commit that was cut short").isEmpty();
            fail(run, "lines", "flush");
            awaitCommitted(run, 3);

            feed(run);
            run.checkpoint();
            awaitCommitted(run, 4);
            feed(run);
            Faults.arm("list", "secure");
            run.checkpoint();
            assertThat(Faults.haveAllStruck()).isTrue();
            run.await(job::hasReadAll);

            run.stop(true);
            assertSameAsEmbedded(5, run.tally(), withoutRepeats(run.printed()));
        }
    }

    @Test
    void jobGoesOnFromItsLatestSavepointWithMoreOrFewerTasks() throws Exception {
        List<String> printed = new ArrayList<>();
        String first;
        try (SteeredRun run = job.newRun(true).start(2)) {
            run.await(job::hasReadAll);
            first = run.stop(false);
            assertSameAsEmbedded(1, run.tally(), run.printed());
            printed.addAll(run.printed());
        }
        String second;
        try (SteeredRun run = job.newRun(true).from(first).start(3)) {
            feed(run);
            assertThat(run.tasksOf("sink topic")).isEqualTo(3);
            second = run.savepoint();
            assertThat(job.inTopic()).as("while three writers hold rows").hasSize(IN_TOPIC_PER_FEED);
            printed.addAll(run.printed());
        }
        try (SteeredRun run = job.newRun(true).from(second).start(1)) {
            feed(run);
            run.stop(true);
            Tally tally = run.tally();
            printed.addAll(run.printed());
            assertSameAsEmbedded(3, tally, printed);
        }

        Map<String, List<String>> atTheEnd = job.outputs();
        try (SteeredRun run = job.newRun(true).from(first).start(2)) {
            assertThatThrownBy(run::tally).hasStackTraceContaining("Go on from the job's newest checkpoint");
        }
        assertThat(job.outputs()).as("after a refusal").isEqualTo(atTheEnd);
    }

    @Test
    void sinkWhoseRowsHaveNowhereToWaitIsRefusedBeforeSubmission() throws Exception {
        try (SteeredRun run = job.newRun(false).withoutFolder()) {
            assertThatThrownBy(() -> run.start(1))
                    .isInstanceOf(BraidException.class)
                    .hasMessageContaining("needs a folder beside Flink's checkpoints");
        }
        assertThat(folder.resolve("flink/lines.jsonl")).doesNotExist();
    }

    private void feed(SteeredRun run) throws Exception {
        job.feed();
        run.await(job::hasReadAll);
    }

    private void fail(SteeredRun run, String sink, String method) throws Exception {
        Faults.arm(sink, method);
        run.await(Faults::haveAllStruck);
    }

    private void awaitCommitted(SteeredRun run, int feeds) throws Exception {
        run.await(() -> job.inTable().size() >= feeds * IN_TABLE_PER_FEED
                && job.inTopic().size() >= feeds * IN_TOPIC_PER_FEED);
    }

    /** Standard output cannot take back the rows since a checkpoint. */
    private static List<String> withoutRepeats(List<String> printed) {
        return printed.stream().distinct().toList();
    }

    private void assertSameAsEmbedded(int feeds, Tally tally, List<String> printed) throws Exception {
        EverySink reference = new EverySink(folder.resolve("embedded-" + feeds));
        for (int feed = 0; feed < feeds; feed++) {
            reference.feed();
        }
        try (SteeredRun run = reference.newRun(false)) {
            Tally expectedTally = run.embedded();
            Map<String, List<String>> expected = reference.outputs();

            assertThat(expected.get("topic")).hasSize(feeds * IN_TOPIC_PER_FEED);
            assertThat(expected.get("table")).hasSize(feeds * IN_TABLE_PER_FEED);
            assertThat(expected.get("rejects")).hasSize(feeds * 7);
            Map<String, List<String>> actual = job.outputs();
            assertThat(actual).containsOnlyKeys(expected.keySet());
            expected.forEach(
                    (name, lines) -> assertThat(actual.get(name)).as(name).isEqualTo(lines));
            assertThat(printed).isNotEmpty().isEqualTo(run.printed());
            assertThat(job.withoutTopicName(TallyJson.of(tally)))
                    .isEqualTo(reference.withoutTopicName(TallyJson.of(expectedTally)));
        }
    }
}
