package dev.braid.internal.bench.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Mosquitto on loopback that drops nothing. */
final class Broker implements AutoCloseable {
    final int port = Patience.freePort();
    private final Process process;
    private final Path log;

    Broker(Path scratch) throws IOException, InterruptedException {
        log = scratch.resolve("mosquitto.log");
        Path settings = Files.writeString(scratch.resolve("mosquitto.conf"), """
                listener %d 127.0.0.1
                allow_anonymous true
                max_queued_messages 0
                set_tcp_nodelay true
                log_type subscribe
                """.formatted(port));
        process = new ProcessBuilder("mosquitto", "-c", settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Patience.awaitPort(port);
    }

    /** Waits until so many subscriptions have been made since the broker started. */
    void awaitSubscriptions(int count) throws IOException, InterruptedException {
        Patience.await(count + " subscriptions", () -> Files.readAllLines(log).size() >= count);
    }

    @Override
    public void close() {
        process.destroy();
    }
}
