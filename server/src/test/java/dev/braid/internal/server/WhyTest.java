package dev.braid.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WhyTest extends WithServer {
    private static final String JOIN = "SELECT * FROM a JOIN t ON a.k = t.k";

    @BeforeEach
    void defineFiles() throws IOException {
        start();
        Files.writeString(server.data.resolve("a.jsonl"), "{\"k\": \"X\"}\n{\"k\": \"y\"}\n{\"k\": null}\n");
        Files.writeString(server.data.resolve("t.jsonl"), "{\"k\": \"x\"}\n{\"k\": \"y\"}\n");
        server.define("STREAM a () WITH (TYPE=`file`, DATASOURCE=`a.jsonl`)");
        assertThat(server.post("/tables", "{'sql': 'CREATE TABLE t () WITH (TYPE=`file`, DATASOURCE=`t.jsonl`)'}")
                        .status())
                .isEqualTo(201);
    }

    @Test
    void explainsAStoredRuleWithoutWritingToItsActions() {
        server.post(
                "/rules",
                "{'id': 'r', 'triggered': false, 'sql': '" + JOIN + "', 'actions': [{'file': {'path': 'out.jsonl'}}]}");

        TestServer.Reply reply = server.get("/rules/r/why?input=a&where=k%20IS%20NOT%20NULL");

        assertThat(reply.text())
                .contains(
                        "\"cause\":\"key_spelling\"",
                        "\"position\":\"a.jsonl:1\"",
                        "\"matched\":{\"a\":2,\"t\":2}",
                        "\"complete\":true")
                .contains("{\"start\":26,\"end\":29,\"replacement\":\"lower(a.k)\"}")
                .doesNotContain("no_key");
        assertThat(server.data.resolve("out.jsonl")).doesNotExist();
    }

    @Test
    void explainsPostedSql() {
        assertThat(server.post("/why?examples=0", "{'sql': '" + JOIN + "'}").text())
                .contains("\"cause\":\"no_key\"", "\"examples\":[]");
        assertJson(server.get("/rules"), "[]");
    }

    @Test
    void listensBesideARunningRuleAndTakesNothingFromIt() throws Exception {
        server.rule("r", "SELECT s.k FROM s LEFT JOIN t ON s.k = t.k", LOG);
        String answer = "";
        while (!answer.contains("key_spelling")) {
            CompletableFuture<TestServer.Reply> asked =
                    CompletableFuture.supplyAsync(() -> server.get("/rules/r/why?for=100ms"));
            while (!asked.isDone()) {
                push("/s", "{'k': 'X', 'ts': 1}");
                assertLogged("{'k':'X'}");
            }
            assertThat(asked.get().status()).as(asked.get().text()).isEqualTo(200);
            answer = asked.get().text();
        }
        assertThat(server.logged).isEmpty();
        assertThat(server.status("r")).containsEntry("status", "running");
    }

    @Test
    void refusesWhatARuleWouldBeRefused() throws IOException {
        Files.writeString(folder.resolve("outside.jsonl"), "{\"k\": \"private\"}\n");

        TestServer.Reply outside =
                server.post("/why", "{'sql': 'SELECT * FROM a JOIN `../outside.jsonl` o ON a.k = o.k'}");

        assertRefused(outside, 400, 2101, "outside");
        assertThat(outside.text()).doesNotContain("private");
        assertRefused(server.post("/why", "{'sql': 'SELECT * FROM a'}"), 400, 2101, "no join");
        assertRefused(
                server.post("/why?where=k%20=", "{'sql': '" + JOIN + "'}"), 400, 2101, "not one whole expression");
        assertRefused(server.post("/why?for=1h", "{'sql': '" + JOIN + "'}"), 400, 1000, "at most 5m");
        assertRefused(server.post("/why", "[]"), 400, 1000, "must be JSON like");
        assertRefused(server.get("/rules/none/why"), 404, 1002, "not found");
    }
}
