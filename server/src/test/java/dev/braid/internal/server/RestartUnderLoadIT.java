package dev.braid.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server that is stopped while records keep coming, whose jobs share a path and pass rows to one another. */
class RestartUnderLoadIT extends WithServer {
    private static final int RESTARTS = 3;

    private final AtomicLong acknowledged = new AtomicLong();

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void everyJobGetsEachAcknowledgedRecordOnce(int qos) throws Exception {
        start();
        server.define("STREAM last () WITH (TYPE=`memory`, DATASOURCE=`last`)");
        String options = "{'qos': " + qos + "}";
        server.rule("end", "SELECT n AS relayed FROM last", LOG, options);
        new Sketch(server)
                .node("s", "source", "'connector': 'memory', 'properties': {'DATASOURCE': 'first'}")
                .node("o", "output", "'connector': 'memory', 'properties': {'TOPIC': 'last'}")
                .edge("s", "o")
                .start("deploy");
        server.rule("start", "SELECT n FROM s", "{'memory': {'topic': 'first'}}", options);
        // It reads the same path, and stops last because it reads a topic too.
        server.rule(
                "both", "SELECT n AS direct FROM s UNION ALL SELECT n AS direct FROM last WHERE n < 0", LOG, options);

        for (int restart = 0; restart < RESTARTS; restart++) {
            CountDownLatch underWay = new CountDownLatch(30);
            CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> sendUntilRefused(underWay));
            underWay.await();
            server.close();
            sender.get();
            server.start();
        }
        push("/s", "{'n': " + acknowledged.incrementAndGet() + "}");

        List<String> logged = new ArrayList<>();
        for (String field : List.of("direct", "relayed")) {
            List<String> expected = LongStream.rangeClosed(1, acknowledged.get())
                    .mapToObj(n -> "{\"" + field + "\":" + n + "}")
                    .toList();
            while (!logged.contains(expected.get(expected.size() - 1))) {
                logged.add(server.logged.take());
            }
            assertThat(logged).filteredOn(line -> line.contains(field)).isEqualTo(expected);
        }
    }

    @Test
    void aRuleThatIsRestartedOrReplacedMissesNothingThatAnotherTook() throws Exception {
        start();
        server.rule("other", "SELECT n FROM s", "{'nop': {}}");
        server.rule("r", "SELECT n FROM s", "{'nop': {}}", "{'qos': 1}");
        AtomicBoolean sending = new AtomicBoolean(true);
        CompletableFuture<Void> sender = CompletableFuture.runAsync(() -> {
            while (sending.get()) {
                acknowledged.addAndGet(server.push("/s", "{'n': 1}").status() == 200 ? 1 : 0);
            }
        });

        for (int round = 0; round < RESTARTS; round++) {
            awaitMoreAcknowledged();
            server.post("/rules/r/restart", "");
            awaitMoreAcknowledged();
            server.put(
                    "/rules/r", "{'sql': 'SELECT n + 1 AS n FROM s', 'actions': [{'nop': {}}], 'options': {'qos': 1}}");
        }
        sending.set(false);
        sender.get();

        server.post("/rules/r/stop?drain=true", "");
        assertThat(server.status("r")).containsEntry("source_s_0_records_in_total", acknowledged.get());
    }

    private void awaitMoreAcknowledged() {
        for (long wanted = acknowledged.get() + 5; acknowledged.get() < wanted; ) {
            Thread.onSpinWait();
        }
    }

    private void sendUntilRefused(CountDownLatch underWay) {
        try {
            while (server.push("/s", "{'n': " + (acknowledged.get() + 1) + "}").status() == 200) {
                acknowledged.incrementAndGet();
                underWay.countDown();
            }
        } catch (UncheckedIOException closed) {
            // The server went between two requests.
        }
    }
}
