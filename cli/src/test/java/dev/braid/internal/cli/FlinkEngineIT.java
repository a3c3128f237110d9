package dev.braid.internal.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.cli.terminal.ExitStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code braid run --engine flink}, on clusters in this process. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FlinkEngineIT {
    /** Its sink shows how far it has read, and its window holds every record. */
    private static final String LIVE = """
            CREATE STREAM s () WITH (DATASOURCE="s.jsonl", FOLLOW="true", TIMESTAMP="ts");
            CREATE SINK seen WITH (PATH="seen.jsonl");
            INSERT INTO seen SELECT id FROM s;
            SELECT k, count(*) AS n FROM s GROUP BY TumblingWindow(dd, 1), k;
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(folder.resolve("live.sql"), LIVE);
        Files.write(folder.resolve("s.jsonl"), records(0, 30));
    }

    @Test
    void theSummaryTallyRejectsAndStatusAreThoseOfTheEmbeddedEngine() throws IOException {
        // One row is longer than a message between a task and the client may be.
        Files.write(
                folder.resolve("s.jsonl"),
                List.of("{broken", "{\"id\":99,\"k\":1,\"long\":\"" + "x".repeat(11 << 20) + "\"}"),
                APPEND);
        Files.writeString(folder.resolve("names.csv"), "k,name\n0,zero\n1,one\n");
        Files.writeString(folder.resolve("q.sql"), "SELECT id, long, name FROM 's.jsonl' JOIN 'names.csv' USING (k)");

        Run embedded = Run.in(folder, words("run q.sql --strict --tally a.json --rejects a.jsonl"));
        Run onFlink = Run.in(
                folder, words("run q.sql --strict --tally b.json --rejects b.jsonl --engine flink --parallelism 3"));

        assertThat(onFlink.errors()).isEqualTo(embedded.errors());
        assertThat(onFlink.status()).isEqualTo(embedded.status()).isEqualTo(ExitStatus.FAULTY_RECORDS);
        assertThat(onFlink.rows().stream().map(String::hashCode))
                .hasSize(21)
                .hasSameElementsAs(
                        embedded.rows().stream().map(String::hashCode).toList());
        assertThat(folder.resolve("b.json")).hasSameTextualContentAs(folder.resolve("a.json"));
        assertThat(lines("b.jsonl")).hasSize(11).hasSameElementsAs(lines("a.jsonl"));
    }

    @Test
    void ctrlCClosesWhatWaits() {
        Run run = stoppedAt(30, "run live.sql --engine flink --parallelism 2");

        assertThat(run.status()).as(run.errors()).isZero();
        assertThat(run.rows()).containsExactlyInAnyOrder(totals(10));
    }

    @Test
    void aStoppedJobGoesOnAtAnotherParallelismAndOneThatHasEndedDoesNothing() throws IOException {
        String command = "run live.sql --engine flink --state state --checkpoint-interval 100ms";
        Run first = stoppedAt(30, command + " --parallelism 1");
        assertThat(first.errors()).contains("saved its state", "30 pending");
        assertThat(first.output()).isEmpty();

        Files.write(folder.resolve("s.jsonl"), records(30, 60), APPEND);
        Run second = stoppedAt(60, command + " --parallelism 3 --drain");
        assertThat(second.errors()).contains("goes on from checkpoint", "s: 60 read", "stdout: 3 written");
        assertThat(second.rows()).containsExactlyInAnyOrder(totals(20));

        Run third = Run.in(folder, words(command));
        assertThat(third.errors()).contains("had already come to its end", "s: 60 read", "stdout: 3 written");
        assertThat(third.output()).isEmpty();
        assertThat(lines("seen.jsonl")).hasSize(60).doesNotHaveDuplicates();
        assertThat(Run.in(folder, words("run live.sql --state state")).errors()).contains("state of a job on Flink");
        assertThat(Run.in(folder, words("state state")).errors()).contains("state of a job on Flink");

        Run other = Run.in(folder, "run", "-e", "SELECT id FROM 's.jsonl'", "--engine", "flink", "--state", "state");
        assertThat(other.errors()).contains("STATE_MISMATCH", "this job differs");
        assertThat(other.status()).isEqualTo(ExitStatus.REFUSED);
    }

    @Test
    void aDetachedJobKeepsItsStateToItselfAndGoesOnAfterFlinkHasCancelledOrStoppedIt() throws Exception {
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(new Configuration()
                        .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
                        .set(RestOptions.BIND_PORT, "0")
                        .set(WebOptions.TMP_DIR, folder.toString()))
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(2)
                .build());
        try (cluster) {
            cluster.start();
            // This cluster has the classes, so no jar is sent.
            String command = "run live.sql -o totals.jsonl --engine flink --state state --flink pipeline.jars=[]"
                    + " --cluster 127.0.0.1:" + cluster.getRestAddress().get().getPort();

            Run detached = Run.in(folder, words(command + " --detach"));
            assertThat(detached.status()).as(detached.errors()).isZero();
            JobID job = JobID.fromHexString(detached.output().strip());
            assertThat(Run.in(folder, words(command)).errors()).contains("STATE_IN_USE", "flink/savepoints " + job);

            Serving.await(() -> lines("seen.jsonl").size() == 30);
            Serving.await(() -> cluster.triggerCheckpoint(job)
                    .handle((path, failure) -> failure == null)
                    .join());
            cluster.cancelJob(job).get();
            cluster.requestJobResult(job).get();
            Files.write(folder.resolve("s.jsonl"), records(30, 60), APPEND);

            JobID next = JobID.fromHexString(
                    Run.in(folder, words(command + " --detach")).output().strip());
            Serving.await(() -> lines("seen.jsonl").contains("{\"id\":59}"));
            // One task may have written before another has started, and Flink then refuses a savepoint.
            Serving.await(() -> areAllTasksRunning(cluster, next));
            String before = lines("state/flink/reached").toString();
            String elsewhere = cluster.stopWithSavepoint(
                            next, folder.resolve("other").toString(), false, SavepointFormatType.NATIVE)
                    .get();
            cluster.requestJobResult(next).get();
            Serving.await(() ->
                    !List.of("[]", before).contains(lines("state/flink/reached").toString()));
            assertThat(Run.in(folder, words(command)).errors())
                    .contains("STATE_MISMATCH", "with a savepoint elsewhere");

            Run resumed = stoppedAt(
                    60, command + " --parallelism 2 --drain --flink execution.state-recovery.path=" + elsewhere);
            assertThat(resumed.errors()).contains("s: 60 read");
            assertThat(lines("totals.jsonl")).containsExactlyInAnyOrder(totals(20));
        }
    }

    private static boolean areAllTasksRunning(MiniCluster cluster, JobID job) {
        return cluster.getExecutionGraph(job).join().getAllVertices().values().stream()
                .flatMap(vertex -> Stream.of(vertex.getTaskVertices()))
                .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING);
    }

    private Run stoppedAt(int seen, String command) {
        return Run.stoppedWhen(
                folder, () -> lines("seen.jsonl").contains("{\"id\":" + (seen - 1) + "}"), words(command));
    }

    private List<String> lines(String name) {
        try {
            return Files.exists(folder.resolve(name)) ? Files.readAllLines(folder.resolve(name)) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> records(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "{\"id\":%d,\"k\":%d,\"ts\":%d}".formatted(id, id % 3, 1_700_000_000_000L + id))
                .toList();
    }

    private static String[] totals(int each) {
        return Stream.of(0, 1, 2)
                .map(key -> "{\"k\":%d,\"n\":%d}".formatted(key, each))
                .toArray(String[]::new);
    }

    private static String[] words(String command) {
        return command.split(" ", -1);
    }
}
