package dev.braid.internal.flink.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderIdsTest {
    @Test
    void anotherAttemptOfARunHasTheSameReader() {
        String first = ReaderIds.of("run", 0, Optional.empty());

        assertThat(ReaderIds.of("run", 0, Optional.empty())).isEqualTo(first).matches("[0-9a-f]{32}");
        assertThat(ReaderIds.of("run", 1, Optional.empty())).isNotEqualTo(first);
        assertThat(ReaderIds.of("another run", 0, Optional.empty())).isNotEqualTo(first);
    }

    @Test
    void aRunAfterAKillHasTheReaderOfItsFolder(@TempDir Path folder) {
        String killed = ReaderIds.of("killed", 0, Optional.of(folder.resolve("one")));

        assertThat(ReaderIds.of("next", 0, Optional.of(folder.resolve("one")))).isEqualTo(killed);
        assertThat(ReaderIds.of("next", 0, Optional.of(folder.resolve("two")))).isNotEqualTo(killed);
    }
}
