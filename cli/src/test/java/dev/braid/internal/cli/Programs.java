package dev.braid.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The machine's programs. A test that needs a missing one is skipped, unless {@code CI} is set. */
final class Programs {
    private Programs() {}

    static String find(String program) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = "This test needs " + program + ", which .ci/run installs.";
        if (found.isEmpty() && System.getenv("CI") == null) {
            System.err.println("Skipped: " + missing);
            Assumptions.abort(missing);
        }
        return found.orElseThrow(() -> new AssertionError(missing)).toString();
    }

    /** Runs a program that must succeed, and returns what it printed. */
    static String run(Path folder, String program, String... arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(Stream.concat(Stream.of(find(program)), Stream.of(arguments))
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
