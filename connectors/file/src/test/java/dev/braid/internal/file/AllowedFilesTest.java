package dev.braid.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Layout;
import dev.braid.connector.Sink;
import dev.braid.connector.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing is touched that the environment does not allow. */
@Timeout(60)
class AllowedFilesTest {
    @TempDir
    Path folder;

    private TestJob job;

    @BeforeEach
    void forbidSecrets() throws IOException {
        job = new TestJob(folder);
        job.allowed = path -> path.startsWith(folder) && !path.toString().contains("secret");
        Files.writeString(folder.resolve("open.jsonl"), "{\"n\":1}\n");
        Files.writeString(folder.resolve("secret.jsonl"), "kept");
        Files.createDirectory(folder.resolve("secrets"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"secret.jsonl", "secrt/../secret.csv", "secrets", "*.jsonl", ".", "s*/*.csv", "**/x.csv"})
    void aSourceIsRefusedWhateverLeadsToTheFile(String location) {
        assertThatThrownBy(() -> job.source(location)).hasMessageContaining("out of bounds");
        assertThatThrownBy(() -> job.source(location, "FOLLOW", "true")).hasMessageContaining("out of bounds");
        assertThatThrownBy(() -> job.source(location, "INTERVAL", "1s")).hasMessageContaining("out of bounds");
    }

    @Test
    void aPatternMayPassThroughFoldersThatItDoesNotList() {
        assertThat(job.readAll(job.source(folder + "/o*.jsonl"))).hasSize(1);
    }

    @Test
    void aSinkAndAPlaceToMoveToAreRefused() {
        assertThatThrownBy(() -> job.sink("secret.jsonl")).hasMessageContaining("out of bounds");
        assertThatThrownBy(() -> job.sink("secret.jsonl", "FILETYPE", "lines")).hasMessageContaining("out of bounds");
        assertThatThrownBy(() -> job.source("open.jsonl", "ACTIONAFTERREAD", "2", "MOVETO", "secrets"))
                .hasMessageContaining("out of bounds");
    }

    @Test
    void aFileIsAskedForAgainEachTimeThatItIsOpened() throws IOException {
        Source plain = job.source("open.jsonl");
        Source followed = job.source("open.jsonl", "FOLLOW", "true");
        Sink sink = job.sink("out.jsonl");
        job.allowed = path -> false;

        assertThatThrownBy(() -> job.readAll(plain)).hasMessageContaining("out of bounds");
        assertThatThrownBy(() -> sink.start(List.of(new Layout.Document()))).hasMessageContaining("out of bounds");
        Files.move(folder.resolve("secret.jsonl"), folder.resolve("open.jsonl"), StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(() -> job.readAll(followed)).hasMessageContaining("out of bounds");
        assertThat(job.records).containsExactly("open.jsonl:1 [1]");
    }
}
