package dev.braid.internal.flink.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.time.Times;
import dev.braid.internal.flink.job.ScriptRun;
import dev.braid.internal.flink.state.BytesBackend;
import dev.braid.internal.flink.state.KeyedStore;
import dev.braid.internal.flink.task.Stage;
import dev.braid.internal.flink.task.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedStepTest {
    @TempDir
    Path folder;

    /** Flink forgets watermarks at a restore, and a stream of rejects ends only when all that it watches have said so. */
    @Test
    void aStepThatHadEndedSaysSoAgainAfterARestore() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "k\n1\n");
        String script = """
                CREATE TABLE a () WITH (DATASOURCE="a.csv");
                SELECT k, count(*) AS n FROM a GROUP BY k;
                """;
        try (Task task = new ScriptRun(script, folder).client(true, null)) {
            int head = task.stages.routes().get(0).to();
            Stage stage = new Stage(task, head, envelope -> {});
            KeyedStore restored = new KeyedStore(new BytesBackend(), Times.END, 1 << 20);
            KeyedStep step = new KeyedStep(task, head, stage.wiringOf(head), restored, new long[] {Times.END}, true);

            step.advance(0, Times.END);

            assertThat(stage.outletOf(head).time()).isEqualTo(Times.END);
        }
    }
}
