package dev.braid.internal.bench.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class MeterTest {
    /** A child of the shell holds 32 MiB of text for a moment. */
    private static final List<String> HUNGRY =
            List.of("sh", "-c", "(text=$(head -c 33554432 /dev/zero | tr '\\0' x); sleep 0.5; true); true");

    @TempDir
    Path directory;

    @ParameterizedTest(name = "polling: {0}")
    @ValueSource(booleans = {true, false})
    void seesTheMemoryOfALaunchersChild(boolean polling) throws Exception {
        Meter meter = polling ? new Meter(Optional.empty()) : Meter.forThisSystem();

        Measurement run = meter.run(HUNGRY, directory.resolve("log"));

        assertThat(run.peakKibibytes().orElseThrow()).isBetween(32L * 1024, 256L * 1024);
    }

    @Test
    void failureCarriesWhatTheProcessPrinted() {
        List<String> failing = List.of("sh", "-c", "echo no such column >&2; exit 3");

        assertThatThrownBy(() -> Meter.forThisSystem().run(failing, directory.resolve("log")))
                .hasMessageEndingWith("ended with status 3:\nno such column");
    }
}
