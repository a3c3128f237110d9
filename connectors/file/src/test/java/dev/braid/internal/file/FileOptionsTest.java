package dev.braid.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Chunk;
import dev.braid.connector.PolledReader;
import dev.braid.connector.Selection;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.testing.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The properties that file sources have from eKuiper. */
@Timeout(60)
class FileOptionsTest {
    @TempDir
    Path folder;

    private TestJob job;

    @BeforeEach
    void createJob() {
        job = new TestJob(folder);
    }

    @Test
    void columnsCanBeNamedAndLinesAtTheStartIgnored() throws IOException {
        Files.writeString(folder.resolve("a.txt"), "a \"title\nx,y\n1,2\n");

        assertThat(job.readAll(
                        job.source("a.txt", "FILETYPE", "csv", "IGNORESTARTLINES", "2", "COLUMNS", "[\"m\",\"n\"]")))
                .containsExactly("a.txt:3 [2]");
        assertThat(job.readAll(job.source(
                        "a.txt",
                        "FORMAT",
                        "delimited",
                        "IGNORESTARTLINES",
                        "1",
                        "COLUMNS",
                        "n,m",
                        "HASHEADER",
                        "true")))
                .containsExactly("a.txt:3 [1]");
        assertThat(job.source("a.txt", "FILETYPE", "csv", "IGNORESTARTLINES", "1")
                        .columns())
                .hasValue(List.of("col0", "col1"));
        assertThat(job.readAll(job.source("a.txt", "FILETYPE", "lines", "IGNORESTARTLINES", "9")))
                .isEmpty();
    }

    @Test
    void eachRecordKnowsItsFile() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1}\n");
        Selection selection = new Selection(
                List.of(
                        new Selection.Field("file", Selection.Reading.METADATA),
                        TestJob.FIELD_N.fields().get(0)),
                true);

        assertThat(new Transcript(selection).readAll(job.source("*.jsonl").read(selection)).entries)
                .containsExactly("1: [\"a.jsonl\",1,{\"n\":1}]");
    }

    @Test
    void aPacedFileGivesOneRecordAndThenPauses() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1}\nbroken\n{\"n\":2}\n");
        try (PolledReader slow =
                (PolledReader) job.source("a.jsonl", "SENDINTERVAL", "1h").read(TestJob.FIELD_N)) {
            assertThat(new Transcript(TestJob.FIELD_N).read(slow, 1).entries).containsExactly("1: [1]");
            assertThat(slow.isReady()).isFalse();
            slow.drain();
            assertThat(slow.next()).isNull();
        }
        assertThat(job.readAll(job.source("a.jsonl", "SENDINTERVAL", "1")))
                .containsExactly("a.jsonl:1 [1]", "a.jsonl:2 malformed", "a.jsonl:3 [2]");
    }

    @Test
    void aFileIsReadAgainAtEachInterval() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "n\n1\n");
        try (SourceReader reader = job.source("a.csv", "INTERVAL", "1ms").read(TestJob.FIELD_N)) {
            assertThat(new Transcript(TestJob.FIELD_N).read(reader, 2).entries).containsExactly("2: [1]", "2: [1]");
        }
    }

    @Test
    void aPatternPassesOverTheFolderThatFilesAreMovedTo() throws IOException {
        Path done = Files.createDirectories(folder.resolve("in/done"));
        Files.writeString(done.resolve("a.jsonl"), "{\"n\":1}");
        Files.writeString(Files.createDirectory(folder.resolve("in/new")).resolve("b.jsonl"), "{\"n\":2}");

        assertThat(job.readAll(job.source("in/**/*.jsonl", "ACTIONAFTERREAD", "2", "MOVETO", "in/done")))
                .containsExactly("in/new/b.jsonl:1 [2]");
        assertThat(done.toFile().list()).containsExactlyInAnyOrder("a.jsonl", "b.jsonl");
    }

    @Test
    void filesThatComeToAFolderAreMovedOnceReadAndReplaceNothing() throws IOException {
        Path inbox = Files.createDirectory(folder.resolve("in"));
        Transcript transcript = new Transcript(TestJob.FIELD_N);
        Files.writeString(Files.createDirectory(folder.resolve("done")).resolve("a.jsonl"), "earlier");
        try (SourceReader reader = job.source("in", "INTERVAL", "1ms", "ACTIONAFTERREAD", "2", "MOVETO", "done")
                .read(TestJob.FIELD_N)) {
            Files.writeString(inbox.resolve("a.jsonl"), "{\"n\":1}");
            transcript.read(reader, 1);
            Files.writeString(inbox.resolve("b.jsonl"), "{\"n\":2}");
            assertThat(transcript.read(reader, 2).entries).containsExactly("1: [1]", "1: [2]");
        }
        assertThat(folder.resolve("done/a.jsonl")).hasContent("earlier");
        assertThat(folder.resolve("done/1-a.jsonl")).hasContent("{\"n\":1}");

        assertThat(job.readAll(job.source("in", "ACTIONAFTERREAD", "1"))).containsExactly("in/b.jsonl:1 [2]");
        assertThat(inbox).isEmptyDirectory();
    }

    @Test
    void aFileThatTakesTheNameOfTheOneBeingReadIsNotDeletedUnread() throws IOException {
        Path file = Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1}\n");
        Source source = job.source("a.jsonl", "ACTIONAFTERREAD", "1");
        try (SourceReader reader = source.read(TestJob.FIELD_N)) {
            while (job.records.isEmpty()) {
                job.decode(source, reader.next());
            }
            Files.move(
                    Files.writeString(folder.resolve("next"), "{\"n\":22}\n"),
                    file,
                    StandardCopyOption.REPLACE_EXISTING);
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                job.decode(source, chunk);
            }
        }

        assertThat(job.warnings).singleElement().asString().contains("'a.jsonl' was written or replaced");
        assertThat(job.readAll(job.source("a.jsonl", "ACTIONAFTERREAD", "1"))).containsExactly("a.jsonl:1 [22]");
        assertThat(file).doesNotExist();
    }

    @Test
    void aRowThatIsTheStartOfAByteOrderMarkIsMalformed() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x,n\n\u00EF\u00BB\nx,1\n", ISO_8859_1);

        assertThat(job.readAll(job.source("a.csv", "ENCODING", "UTF-8")))
                .containsExactly("a.csv:2 malformed", "a.csv:3 [1]");
    }
}
