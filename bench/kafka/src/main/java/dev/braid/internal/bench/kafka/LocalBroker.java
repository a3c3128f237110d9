package dev.braid.internal.bench.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A broker on loopback, whose data is thrown away. */
final class LocalBroker implements AutoCloseable {
    private final int port = freePort();
    final String address = "127.0.0.1:" + port;
    private final Path folder;
    private final Process process;

    LocalBroker(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        String controller = "127.0.0.1:" + freePort();
        // With no delay before a deletion, the broker would look for one every millisecond.
        String settings = Files.writeString(
                        folder.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@%2$s
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                controller.listener.names=CONTROLLER
                log.dirs=%3$s
                log.retention.ms=-1
                log.segment.delete.delay.ms=500
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                socket.send.buffer.bytes=1048576
                """.formatted(address, controller, folder.resolve("log")))
                .toString();
        Path log = folder.resolve("broker.log");
        String cluster = "YnJhaWQtYmVuY2htYXJrcw";
        if (Jvm.start(Jvm.command("-Xmx1g", "kafka.tools.StorageTool", "format", "-t", cluster, "-c", settings), log)
                        .waitFor()
                != 0) {
            throw new IOException("The broker's folder could not be formatted: " + Files.readString(log));
        }
        process = Jvm.start(Jvm.command("-Xmx1g -XX:+UseParallelGC", "kafka.Kafka", settings), log);
        while (!isListening()) {
            if (process.waitFor(200, TimeUnit.MILLISECONDS)) {
                throw new IOException("The broker did not start: " + Files.readString(log));
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private boolean isListening() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
