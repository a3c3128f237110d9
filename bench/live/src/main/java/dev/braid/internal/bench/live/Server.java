package dev.braid.internal.bench.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Pattern;

/** {@code braid serve} as its users start it, with no tuning. */
final class Server implements AutoCloseable {
    private final int port = Patience.freePort();
    final int pushPort = Patience.freePort();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final Path data;

    Server(Path launcher, Path scratch, Broker broker) throws IOException, InterruptedException {
        data = scratch;
        process = new ProcessBuilder(
                        launcher.toString(),
                        "serve",
                        "--port",
                        "" + port,
                        "--push-port",
                        "" + pushPort,
                        "--data",
                        scratch.toString())
                .redirectError(scratch.resolve("braid.log").toFile())
                .start();
        Patience.awaitPort(port);
        send(
                port,
                "PUT",
                "/metadata/sources/mqtt/confKeys/default",
                "{'server': 'tcp://127.0.0.1:" + broker.port + "'}");
    }

    /** In these methods, single quotes stand for JSON's double ones, and backticks for SQL's. */
    void stream(String name, String options) throws IOException, InterruptedException {
        send(port, "POST", "/streams", "{'sql': 'CREATE STREAM " + name + " () WITH (" + options + ")'}");
    }

    void rule(String id, String sql, String action, String options) throws IOException, InterruptedException {
        send(
                port,
                "POST",
                "/rules",
                "{'id': '" + id + "', 'sql': '" + sql + "', 'actions': [" + action + "], 'options': " + options + "}");
    }

    void push(String path, String record) throws IOException, InterruptedException {
        send(pushPort, "POST", path, record);
    }

    /** The sum of the counts in a rule's status whose names match. */
    long count(String ruleId, String namePattern) throws IOException, InterruptedException {
        return Pattern.compile("\"" + namePattern + "\":(\\d+)")
                .matcher(send(port, "GET", "/rules/" + ruleId + "/status", ""))
                .results()
                .mapToLong(count -> Long.parseLong(count.group(1)))
                .sum();
    }

    long read(String ruleId) throws IOException, InterruptedException {
        return count(ruleId, "source_\\w+_records_in_total");
    }

    long written(String ruleId) throws IOException, InterruptedException {
        return count(ruleId, "sink_\\w+_records_out_total");
    }

    void drain(String ruleId) throws IOException, InterruptedException {
        send(port, "POST", "/rules/" + ruleId + "/stop?drain=true", "");
    }

    /** What rules send to the log action. */
    BufferedReader logged() {
        return process.inputReader(UTF_8);
    }

    /** A number from the kernel's account of the process, such as {@code Threads}, or {@code VmHWM} in KiB. */
    long processStatus(String name) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith(name + ":"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    long bytesOfState() {
        return bytesIn(data.resolve(".braid/state").toFile());
    }

    long journals() {
        return journalsIn(data.resolve(".braid/state").toFile());
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    /** A file that is removed meanwhile counts as empty. */
    private static long bytesIn(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Arrays.stream(children).mapToLong(Server::bytesIn).sum();
    }

    private static long journalsIn(File folder) {
        if (folder.getName().startsWith("journal-")) {
            return 1;
        }
        File[] children = folder.listFiles();
        return children == null
                ? 0
                : Arrays.stream(children).mapToLong(Server::journalsIn).sum();
    }

    private String send(int toPort, String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + toPort + path))
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(
                                body.replace('\'', '"').replace("`", "\\\"")))
                .build();
        HttpResponse<String> reply = client.send(request, HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() >= 300) {
            throw new IOException(method + " " + path + ": " + reply.body());
        }
        return reply.body();
    }
}
