package dev.braid.internal.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The machine's Mosquitto as a process of the test's own. Its sessions outlast a restart. */
final class Mosquitto implements TestBroker {
    private static final String LOG = "mosquitto.log";

    private final int port = TestBroker.freePort();
    private final Path folder;
    private final String extraSettings;
    private Process process;

    Mosquitto(Path folder, String extraSettings) {
        this.folder = folder;
        this.extraSettings = extraSettings;
    }

    /** Runs a program to its end, in a folder. */
    static void run(Path folder, String program, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(find(program)));
        command.addAll(List.of(arguments.split(" ", -1)));
        Process run = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(run.getInputStream().readAllBytes(), UTF_8);
        assertThat(run.waitFor()).as(output).isZero();
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void start() throws IOException, InterruptedException {
        run(folder, "mosquitto_passwd", "-c -b passwords " + USER + " " + PASSWORD);
        Files.writeString(
                folder.resolve("mosquitto.conf"), """
                user %s
                password_file passwords
                persistence true
                max_queued_messages 0
                set_tcp_nodelay true
                log_dest stderr
                log_type error
                log_type information
                log_type subscribe
                listener %d 127.0.0.1
                %s
                """.formatted(System.getProperty("user.name"), port, extraSettings));
        process = new ProcessBuilder(find("mosquitto"), "-c", "mosquitto.conf")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(LOG).toFile())
                .start();
        Await.until("Mosquitto runs", () -> !process.isAlive() || log().contains(" running"));
        assertThat(process.isAlive()).as(log()).isTrue();
    }

    @Override
    public void stop() throws InterruptedException {
        if (process != null) {
            process.destroy();
            process.waitFor();
        }
    }

    /** What it has logged since it last started, subscriptions included. */
    String log() {
        try {
            return Files.readString(folder.resolve(LOG));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String find(String program) {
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
}
