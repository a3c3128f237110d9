package dev.braid.internal.file.resume;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file that is too large for a job to wait for its checksum. */
class InputFilesTest {
    private final Deque<Runnable> background = new ArrayDeque<>();

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void writeTheFile() throws IOException {
        file = folder.resolve("large.jsonl");
        write('a', 1000);
    }

    @Test
    void onceItHasItsChecksumItMayBeTouchedButNotChanged() throws IOException {
        InputFiles first = identify(Optional.empty());
        background.remove().run();

        write('a', 2000);
        assertThat(identify(Optional.of(first.bookmark())).bookmark()).isNotEqualTo(first.bookmark());
        assertThat(background).isEmpty();

        write('b', 3000);
        assertRefused(first.bookmark(), "is not the file that it was");
    }

    @Test
    void untilThenItMustBeUntouchedAndTheNextRunTakesTheChecksum() throws IOException {
        byte[] early = identify(Optional.empty()).bookmark();
        InputFiles second = identify(Optional.of(early));
        background.removeLast().run();

        write('a', 2000);

        assertRefused(early, "had no checksum yet");
        assertThat(identify(Optional.of(second.bookmark())).bookmark()).isNotEqualTo(second.bookmark());
    }

    @Test
    void aChangeBeforeTheChecksumIsNotTakenForWhatTheJobRead() throws IOException {
        InputFiles first = identify(Optional.empty());
        write('b', 2000);
        background.remove().run();

        assertRefused(first.bookmark(), "had no checksum yet");
    }

    private InputFiles identify(Optional<byte[]> saved) {
        return new InputFiles("a", List.of(file), saved, background::add);
    }

    private void assertRefused(byte[] saved, String problem) {
        assertThatThrownBy(() -> identify(Optional.of(saved))).hasMessageContaining(problem);
    }

    private void write(char last, long modifiedMillis) throws IOException {
        byte[] bytes = new byte[(int) InputFiles.MOST_BYTES_AWAITED + 1];
        bytes[bytes.length - 1] = (byte) last;
        Files.setLastModifiedTime(Files.write(file, bytes), FileTime.fromMillis(modifiedMillis));
    }
}
