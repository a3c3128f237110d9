package dev.braid.internal.flink.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.braid.internal.core.tally.Tally;
import dev.braid.internal.core.tally.TallyJson;
import dev.braid.internal.flink.job.ScriptRun;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What reports, and sinks that cannot take a row back, promise under a recovery. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OtherSinksIT {
    @TempDir
    Path folder;

    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @AfterEach
    void stopTheServer() {
        if (server != null) {
            server.stop(0);
        }
    }

    @BeforeEach
    void writeInput() throws IOException {
        Files.write(folder.resolve("a.jsonl"), records(0, 20));
    }

    @Test
    void reportIsTheSameWithoutCheckpointsAndAfterAFailureAndAStop() throws Exception {
        String script = """
                CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="%s");
                CREATE SINK page WITH (PATH="page.html");
                CREATE SINK lines WITH (PATH="lines.jsonl");
                INSERT INTO page SELECT id FROM a;
                INSERT INTO lines SELECT id FROM a;
                """;
        Path page = folder.resolve("page.html");
        String savepoint;
        try (SteeredRun run = new SteeredRun(script.formatted(true), folder).start(1)) {
            awaitLines(run, 20);
            run.checkpoint();
            Files.write(folder.resolve("a.jsonl"), records(20, 30), StandardOpenOption.APPEND);
            awaitLines(run, 30);
            Faults.arm("lines", "secure");
            run.checkpoint();
            savepoint = run.stop(false);
            Tally unused = run.tally();
        }
        Files.write(folder.resolve("a.jsonl"), records(30, 40), StandardOpenOption.APPEND);
        try (SteeredRun run =
                new SteeredRun(script.formatted(true), folder).from(savepoint).start(1)) {
            awaitLines(run, 40);
            run.stop(true);
            assertThat(run.tally().sinks()).containsEntry("page", 40L);
        }
        String disturbed = Files.readString(page);
        Files.delete(page);
        ScriptRun.Result unused = new ScriptRun(script.formatted(false), folder).onFlink(2);
        String withoutCheckpoints = Files.readString(page);

        ScriptRun.Result unusedToo = new ScriptRun(script.formatted(false), folder).embedded();
        assertThat(page).hasContent(disturbed).hasContent(withoutCheckpoints);
    }

    @Test
    void serverGetsAgainOnlyTheRowsSinceTheCheckpointAndEachIsCountedOnce() throws Exception {
        String script = """
                CREATE STREAM a () WITH (DATASOURCE="a.jsonl", FOLLOW="%s");
                CREATE SINK hook WITH (TYPE="rest", URL="http://127.0.0.1:%d/");
                INSERT INTO hook SELECT id FROM a;
                """;
        int port = startServer(CompletableFuture.completedFuture(null));
        try (SteeredRun run = new SteeredRun(script.formatted(true, port), folder).start(2);
                SteeredRun reference = new SteeredRun(script.formatted(false, port), folder)) {
            run.await(() -> received.size() == 20);
            run.checkpoint();
            Files.write(folder.resolve("a.jsonl"), records(20, 30), StandardOpenOption.APPEND);
            run.await(() -> received.size() == 30);
            Faults.arm("hook", "flush");
            run.await(() -> received.size() >= 40);
            run.stop(true);
            Tally tally = run.tally();
            List<String> rejects = Files.readAllLines(folder.resolve("rejects.jsonl"));

            assertThat(received.subList(0, 30)).isEqualTo(records(0, 30));
            // The last answer before the checkpoint may not have reached the sink by then.
            assertThat(received.subList(30, received.size())).isIn(records(19, 30), records(20, 30));
            assertThat(TallyJson.of(tally)).isEqualTo(TallyJson.of(reference.embedded()));
            assertThat(rejects).hasSize(3).isEqualTo(Files.readAllLines(folder.resolve("rejects.jsonl")));
        }
    }

    @Test
    void taskWaitsForAServerThatDoesNotAnswer() throws Exception {
        Files.write(folder.resolve("a.jsonl"), records(0, 300));
        CompletableFuture<Void> answering = new CompletableFuture<>();
        String script = """
                CREATE STREAM a () WITH (DATASOURCE="a.jsonl");
                CREATE SINK hook WITH (TYPE="rest", URL="http://127.0.0.1:%d/");
                INSERT INTO hook SELECT id, '%s' AS padding FROM a;
                """;
        // A finite job flushes a sink only while it waits for room there.
        Faults.arm("hook", "flush");
        try (SteeredRun run =
                new SteeredRun(script.formatted(startServer(answering), "x".repeat(20_000)), folder).start(1)) {
            run.await(Faults::haveAllStruck);
            answering.complete(null);

            assertThat(run.tally().sinks()).containsEntry("hook", 243L);
            assertThat(Set.copyOf(received)).hasSize(300);
        } finally {
            answering.complete(null);
        }
    }

    /** It refuses each row that has a 9. Gives its port. */
    private int startServer(CompletableFuture<Void> answering) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            answering.join();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            received.add(body);
            exchange.sendResponseHeaders(body.contains("9") ? 400 : 204, -1);
            exchange.close();
        });
        server.start();
        return server.getAddress().getPort();
    }

    private void awaitLines(SteeredRun run, int count) throws Exception {
        Path lines = folder.resolve("lines.jsonl");
        run.await(() -> Files.exists(lines) && Files.readAllLines(lines).size() >= count);
    }

    private static List<String> records(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> "{\"id\":" + id + "}").toList();
    }
}
