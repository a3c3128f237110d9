package dev.braid.internal.basic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.SinkConnector;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.formats.testing.MemoryOutput;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogTest {
    private final TestEnvironment environment = new TestEnvironment();

    @Test
    void eachMessageIsOneLineWhateverItHolds() {
        write(new LogConnector());
        write(new LogConnector(), "SENDSINGLE", "true", "DATATEMPLATE", "got {{.a}}");

        assertThat(environment.logged)
                .containsExactly("[{\"a\":1},{\"a\":\"x\\ny\\u001b\"}]", "got 1", "got x\\ny\\u001b");
    }

    @Test
    void nopLogsOnlyIfAsked() {
        write(new NopConnector());
        assertThat(environment.logged).isEmpty();

        write(new NopConnector(), "LOG", "true");
        assertThat(environment.logged).hasSize(1);
    }

    private void write(SinkConnector connector, String... properties) {
        Sink sink = connector.open(TestEnvironment.endpoint("out", Path.of(""), properties), environment);
        try (SinkWriter writer = sink.start(List.of(new Layout.Results()))) {
            MemoryOutput.writeResult(writer, 1, "{\"a\":1}", "{\"a\":\"x\\ny\\u001b\"}");
            writer.finish();
        }
    }
}
