package dev.braid.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginsTest {
    @TempDir
    Path folder;

    private TestJob job;

    @BeforeEach
    void createFiles() throws IOException {
        job = new TestJob(folder);
        for (String name : List.of("a.names", "b.NAMES", "c.csv", "d.xlsx")) {
            Files.createFile(folder.resolve(name));
        }
    }

    @Test
    void aPluginIsChosenByExtensionOrFormatAndGetsEveryFileOfAPattern() {
        assertThat(job.readAll(job.source("[ab].*")))
                .containsExactly("a.names:1 [\"a.names\"]", "b.NAMES:1 [\"b.NAMES\"]");
        assertThat(job.readAll(job.source("c.csv", "FORMAT", "Names"))).containsExactly("c.csv:1 [\"c.csv\"]");
    }

    @Test
    void whatAPluginCannotReadIsRefused() {
        assertThatThrownBy(() -> job.source("[ac].*")).hasMessageContaining("'a.names' and 'c.csv' differ in format");
        assertThatThrownBy(() -> job.source("a.names", "DELIMITER", ";")).hasMessageContaining("DELIMITER does not");
        assertThatThrownBy(() -> job.source("c.csv", "SHEET", "1")).hasMessageContaining("only to workbooks");
        assertThatThrownBy(() -> job.source("-", "FORMAT", "names")).hasMessageContaining("index at the end");
        assertThatThrownBy(() -> job.source("a.names", "FOLLOW", "true")).hasMessageContaining("index at the end");
    }

    @Test
    void aMissingModuleIsNamed() {
        assertThatThrownBy(() -> job.source("d.xlsx")).hasMessageContaining("dev.braid:braid-connector-excel");
        assertThatThrownBy(() -> job.sink("e.parquet")).hasMessageContaining("dev.braid:braid-connector-parquet");
    }

    @Test
    void aPluginWritesWithItsOwnProperties() {
        assertThat(new FileSinkConnector().takes("LABEL")).isTrue();
        try (SinkWriter writer = job.sink("out.names", "LABEL", "first").start(List.of(new Layout.Document()))) {
            writer.finish();
        }

        assertThat(folder.resolve("out.names")).hasContent("first");
        assertThatThrownBy(() -> job.sink("out.csv", "LABEL", "first")).hasMessageContaining("LABEL does not apply");
        assertThatThrownBy(() -> job.sink("out.names", "ROLLINGCOUNT", "1")).hasMessageContaining("does not apply");
        job.terminal = true;
        assertThatThrownBy(() -> job.sink("-", "FORMAT", "names")).hasMessageContaining("A terminal cannot show");
    }
}
