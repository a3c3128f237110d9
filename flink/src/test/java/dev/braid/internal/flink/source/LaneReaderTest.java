package dev.braid.internal.flink.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.flink.job.ScriptRun;
import dev.braid.internal.flink.task.Task;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LaneReaderTest {
    @Test
    @SuppressWarnings("unchecked") // The output takes anything.
    void aReaderThatHasMoreIsAvailable(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("in.jsonl"), Collections.nCopies(5000, "{}"));
        Task task = new ScriptRun("SELECT * FROM 'in.jsonl'", folder).client(false, null);
        try (LaneReader reader = new LaneReader(task, 0, deaf(SourceReaderContext.class))) {
            reader.addSplits(List.of(new LaneSplit(LaneSplit.WHOLE, "test", false, new byte[0])));
            reader.notifyNoMoreSplits();

            assertThat(reader.pollNext(deaf(ReaderOutput.class))).isEqualTo(InputStatus.MORE_AVAILABLE);
            assertThat(reader.isAvailable()).isDone();
        }
    }

    private static <T> T deaf(Class<T> kind) {
        return kind.cast(Proxy.newProxyInstance(
                kind.getClassLoader(), new Class<?>[] {kind}, (proxy, method, arguments) -> null));
    }
}
