package dev.braid.internal.server;

import static dev.braid.internal.server.Sketch.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.runtime.checkpoint.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeping, running and deploying canvases. */
class CanvasServingIT extends WithServer {
    private static final String SECRET =
            "'connector': 'mqtt', 'properties': {'SERVER': '%s', 'USERNAME': 'u', 'PASSWORD': '%s', 'DATASOURCE': '%s'}";

    @Test
    void aCanvasOutlivesItsServerAndIsNeverOverwrittenUnseen() {
        Sketch sketch = new Sketch(server.start()).node("f", "filter", "").save();
        String path = "/canvases/" + sketch.id;
        String changed = sketch.node("f", "filter", "'condition': 'true'").json();

        assertJson(server.put(path + "?revision=1", changed), "{'revision': 2}");
        assertJson(server.put(path + "?revision=1", changed), "{'revision': 2}");
        assertRefused(
                server.put(path + "?revision=1", sketch.node("g", "filter", "").json()), 409, 1000, "revision 2");
        server.restart();
        assertThat(server.get(path).object().get("canvas")).isEqualTo(JsonText.parse(TestServer.json(changed)));
        assertRefused(
                server.post("/canvases", changed.replace("'format': 1", "'format': 2")), 400, 1000, "newer Braid");
    }

    @Test
    void aSecretIsHiddenAndKeptOnlyForItsOwnServer() {
        Sketch sketch = new Sketch(server.start())
                .node("s", "source", SECRET.formatted("tcp://one.invalid:1", "hunter2", "x"))
                .save();
        String path = "/canvases/" + sketch.id;

        for (String view : List.of("", "/export", "/sql", "/check")) {
            assertThat(server.get(path + view).text()).doesNotContain("hunter2");
        }
        server.put(
                path + "?revision=1",
                sketch.node("s", "source", SECRET.formatted("tcp://one.invalid:1", "******", "y"))
                        .json());
        assertThat(server.get(path + "/sql?secrets=true").text()).contains("hunter2", "'y'");
        server.put(
                path + "?revision=2",
                sketch.node("s", "source", SECRET.formatted("tcp://other.invalid:1", "******", "y"))
                        .json());
        assertThat(server.get(path + "/export?secrets=true").text()).doesNotContain("hunter2");
        assertThat(server.get(path + "/check").text()).contains("Enter its secret again");
    }

    @Test
    void aDuplicateKeepsItsSecretsUnseen() {
        Sketch sketch = new Sketch(server.start())
                .node("s", "source", SECRET.formatted("tcp://one.invalid:1", "hunter2", "x"))
                .save();

        TestServer.Reply copy = server.post("/canvases/" + sketch.id + "/duplicate?name=Other", "");

        assertThat(copy.text()).doesNotContain("hunter2", sketch.id);
        assertThat(at(copy.json(), "canvas.name")).isEqualTo("Other");
        assertThat(server.get("/canvases/" + at(copy.json(), "id") + "/sql?secrets=true")
                        .text())
                .contains("hunter2");
    }

    @Test
    void aStreamsDeclaredColumnsAreItsFieldsAndGoWithAnExport() throws IOException {
        server.start().define("STREAM s (k STRING, n FLOAT) WITH (TYPE=`FILE`, DATASOURCE=`s.csv`)");
        Files.writeString(server.data.resolve("s.csv"), "other,k,n\nx,7,1\n");
        Sketch sketch = new Sketch(server)
                .node("s", "source", "'connector': 'stream', 'stream': 's'")
                .save();
        String path = "/canvases/" + sketch.id;

        assertThat((List<?>) sketch.check("s.outputs.out.fields"))
                .map(field -> at(field, "name"))
                .containsExactly("k", "n");
        Object imported = at(
                server.send("POST", "/canvases", server.get(path + "/export").text())
                        .json(),
                "id");
        assertThat(server.get("/canvases/" + imported + "/sql").text())
                .contains("(k string, n float)")
                .isEqualTo(server.get(path + "/sql").text());
    }

    @Test
    void anUploadReplacesNothingAndABadOneSaysWhy() {
        server.start();

        assertThat(server.send("POST", "/files?name=a.csv", "k\n1\n").object()).containsEntry("path", "uploads/a.csv");
        assertThat(server.send("POST", "/files?name=a.csv", "k\n2\n").object())
                .containsEntry("path", "uploads/a-2.csv");
        assertThat(server.send("POST", "/files?name=..%2F..%2Fb*.csv", "k\n1\n").object())
                .containsEntry("path", "uploads/_.._b_.csv");
        assertRefused(server.send("POST", "/files?name=c.pdf", "%PDF"), 400, 1000, "'c.pdf'", "extensions");
        assertRefused(server.send("POST", "/files?name=d.csv", ""), 400, 1000, "'d.csv' is empty");
        assertThat((List<?>) server.get("/files").json()).hasSize(3);
    }

    @Test
    void everyExampleRuns() {
        Sketch sketch = new Sketch(server.start());

        assertThat((List<?>) server.get("/canvas-examples").json()).hasSize(4).allSatisfy(example -> {
            Object opened =
                    server.post("/canvas-examples/" + at(example, "id"), "").json();
            sketch.run = "/runs/"
                    + at(
                            server.post("/canvases/" + at(opened, "id") + "/preview", "")
                                    .json(),
                            "id");
            assertThat((Map<?, ?>) at(sketch.await("state", "done").status(), "nodes"))
                    .hasSameSizeAs((List<?>) at(opened, "canvas.nodes"));
        });
    }

    @Test
    void aCalculatedFieldReplacesOneThatNoSampleHasShown() {
        Sketch sketch = new Sketch(server.start())
                .node(
                        "a",
                        "source",
                        "'connector': 'httppush', 'properties': {'DATASOURCE': '/a'}, 'sample': ['{`n`: 1}']")
                .node("c", "calculate", "'fields': [{'name': 'rare', 'expression': 'n * 10'}]")
                .edge("a", "c")
                .start("preview");

        push("/a", "{'n': 2, 'rare': 0}", "{'n': 3}");

        assertThat(sketch.await("nodes.c.outputs.out", 2L).rows("c", "")).containsExactly("n,rare", "2,20", "3,30");
    }

    @Test
    void aLivePreviewShowsALateRecordAndAnUnmatchedRowAndWritesNothing() {
        Sketch sketch = feeds().start("preview");

        push("/a", "{'k': 1, 'ts': 1700000010000}", "{'k': 2, 'ts': 1700000001000}", "{'k': 3, 'ts': 1700000030000}");
        sketch.await("nodes.j.inputs.left.late", 1L);
        assertThat(at(sketch.status(), "nodes.j.heldBackBy.port")).isEqualTo("right");
        push("/b", "{'k': 2, 'ts': 1700000001000}", "{'k': 9, 'ts': 1700000020000}");
        sketch.await("nodes.j.outputs.out", 1L);

        assertThat(sketch.rows("j", "")).containsExactly("k,ts", "1,1700000010000");
        Object late = at(sketch.get("/misses?node=j&port=left&outcome=late"), "records.0");
        assertThat(at(late, "record")).asString().contains("1700000001000");
        assertThat(sketch.get("/why?node=j&port=left&position=" + at(late, "position")))
                .containsEntry("cause", "late");
        Object alone = at(sketch.get("/misses?node=j&port=right&outcome=unmatched"), "records.0.position");
        assertThat(at(sketch.get("/why?node=j&port=right&position=" + alone), "fix.settings.watermarks.left.seconds"))
                .isEqualTo(9L);
        assertThat(at(server.post(sketch.run + "/stop", "").json(), "nodes.j.inputs.left.pending"))
                .isEqualTo(1L);
        assertThat(server.data.resolve("out.jsonl")).doesNotExist();
    }

    @Test
    void aDeploymentStartsAgainWithItsServerUntilItIsDrained() {
        Sketch sketch = feeds().start("deploy");
        push("/a", "{'k': 1, 'ts': 1700000010000}");
        assertRefused(server.delete("/canvases/" + sketch.id), 409, 1000, "deployed");

        server.restart();
        push("/a", "{'k': 2, 'ts': 1700000020000}");
        String run = "/runs/" + at(server.get("/canvases").json(), "0.deployment.id");
        assertThat(server.post(run + "/drain", "").object()).containsEntry("state", "drained");

        assertThat(server.data.resolve("out.jsonl"))
                .hasContent("{\"k\":1,\"ts\":1700000010000}\n{\"k\":2,\"ts\":1700000020000}");
        server.restart();
        assertThat(at(server.get("/canvases").json(), "0.deployment")).isNull();
    }

    @Test
    void aStoppedDeploymentKeepsItsRowsForTheNext() {
        Sketch sketch = feeds().start("deploy");
        push("/a", "{'k': 1, 'ts': 1700000010000}");
        // A stop would leave it in the journal, uncounted until the next start.
        sketch.await("nodes.j.inputs.left.pending", 1L);
        assertThat(at(server.post(sketch.run + "/stop", "").json(), "nodes.j.inputs.left.pending"))
                .isEqualTo(1L);

        String run = "/runs/"
                + at(server.post("/canvases/" + sketch.id + "/deploy", "").json(), "id");
        push("/b", "{'k': 1, 'ts': 1700000010000}");

        assertThat(at(server.post(run + "/drain", "").json(), "nodes.j.inputs"))
                .isEqualTo(Map.of("left", Map.of("matched", 1L), "right", Map.of("matched", 1L)));
    }

    @Test
    void aDrainLeavesTheRestOfAFileToTheNextDeployment() throws IOException {
        Sketch sketch = feeds();
        List<String> records =
                IntStream.range(0, 200_000).mapToObj(n -> "{\"n\":" + n + "}").toList();
        Files.write(server.data.resolve("many.jsonl"), records);
        sketch.node("f", "source", "'mode': 'streaming', 'properties': {'DATASOURCE': 'many.jsonl'}")
                .node("copy", "output", "'properties': {'PATH': 'copy.jsonl'}")
                .edge("f", "copy")
                .start("deploy");
        server.post(sketch.run + "/drain", "");

        assertThat(sketch.deployAgain("").status()).isEqualTo(200);

        sketch.await("nodes.f.outputs.out", (long) records.size());
        server.post(sketch.run + "/drain", "");
        assertThat(Files.readAllLines(server.data.resolve("copy.jsonl"))).isEqualTo(records);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aChangeThatHeldRowsDoNotFitIsDeployedOnlyWithADrain(boolean isStopped) {
        Sketch sketch = feeds().start("deploy");
        push("/a", "{'k': 1, 'ts': 1700000010000}");
        sketch.await("nodes.j.inputs.left.pending", 1L);
        if (isStopped) {
            server.post(sketch.run + "/stop", "");
            server.restart();
        }

        assertRefused(joinOn("ts", sketch).deployAgain(""), 409, 2101, "has changed its key", "drain=true");

        assertThat(at(server.get("/canvases").json(), "0.deployment.state")).isEqualTo(isStopped ? null : "running");
        assertThat(server.data.resolve("out.jsonl")).doesNotExist();
        assertThat(sketch.deployAgain("?drain=true").object()).containsEntry("state", "running");
        assertThat(server.data.resolve("out.jsonl")).hasContent("{\"k\":1,\"ts\":1700000010000}");
    }

    @Test
    void withNothingHeldAnyChangeIsDeployed() {
        Sketch sketch = feeds().start("deploy");

        assertThat(joinOn("ts", sketch).deployAgain("").object()).containsEntry("state", "running");
    }

    @Test
    void aStoppedDeploymentWhoseStateIsOfNoUseIsGivenUpOnlyOnRequest() throws IOException {
        Sketch sketch = feeds().start("deploy");
        push("/a", "{'k': 1, 'ts': 1700000010000}");
        server.post(sketch.run + "/stop", "");
        for (Path checkpoint :
                new StateFolder(server.data.resolve(".braid/state/canvases/" + sketch.id)).checkpoints()) {
            Files.writeString(checkpoint, "torn");
        }

        assertRefused(server.post("/canvases/" + sketch.id + "/deploy", ""), 409, 2101, "afresh");

        assertThat(server.post("/canvases/" + sketch.id + "/deploy?afresh=true", "")
                        .object())
                .containsEntry("state", "running");
    }

    @Test
    void aLoopOfTopicsThroughARuleAndACanvasIsRefusedEitherWay() {
        server.start().define("STREAM back () WITH (TYPE=`memory`, DATASOURCE=`back`)");
        String rule = "{'id': 'r', 'sql': 'SELECT * FROM back', 'actions': [{'memory': {'topic': 'there'}}]}";
        Sketch sketch = new Sketch(server)
                .node("s", "source", "'connector': 'memory', 'properties': {'DATASOURCE': 'there'}")
                .node("o", "output", "'connector': 'memory', 'properties': {'TOPIC': 'back'}")
                .edge("s", "o")
                .start("deploy");

        assertRefused(server.post("/rules", rule), 400, 2101, "canvas " + sketch.id);
        server.post(sketch.run + "/stop", "");
        assertThat(server.post("/rules", rule).status()).isEqualTo(201);
        assertRefused(server.post("/canvases/" + sketch.id + "/deploy", ""), 400, 1000, "canvas " + sketch.id);
    }

    @Test
    void aDeploymentThatCannotStartWithItsServerSaysWhyAndStartsOnceItCan() throws IOException {
        Sketch unused = feeds().file("gone.csv", "batch", "k", "1").start("deploy");
        server.close();
        Files.move(server.data.resolve("uploads/gone.csv"), folder.resolve("away"));

        Object deployment = at(server.start().get("/canvases").json(), "0.deployment");

        assertThat(at(deployment, "state")).isEqualTo("failed");
        assertThat(at(deployment, "message")).asString().contains("gone.csv");

        Files.move(folder.resolve("away"), server.data.resolve("uploads/gone.csv"));
        while (!"running".equals(at(server.get("/canvases").json(), "0.deployment.state"))) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        push("/a", "{'k': 1, 'ts': 1700000010000}");
    }

    @Test
    void aServersStreamCanBeTestedAndIsSpelledOutInAnExport() throws IOException {
        server.start().define("STREAM s () WITH (TYPE=`file`, DATASOURCE=`s.jsonl`)");
        Files.writeString(server.data.resolve("s.jsonl"), "{\"n\":12345678901234567890}\n");
        Sketch sketch = new Sketch(server)
                .node("s", "source", "'connector': 'stream', 'stream': 's'")
                .save();

        assertThat(server.post("/canvases/" + sketch.id + "/nodes/s/test", "").object())
                .containsEntry("connected", true)
                .containsEntry("records", List.of("{\"n\":12345678901234567890}"));
        assertThat(at(server.get("/canvases/" + sketch.id + "/export").json(), "nodes.0.settings.connector"))
                .isEqualTo("file");
    }

    @Test
    void aDownloadHasTheRowsOfItsQueryAndGuardsFormulas() {
        Sketch sketch = new Sketch(server.start())
                .file("a.csv", "batch", "t", "=cmd()", "other")
                .preview();

        assertReply(
                server.get(sketch.run + "/download?node=a&port=out&format=csv&search=CMD"), 200, "t\n\"'=cmd()\"\n");
    }

    @Test
    void thePageNeedsNoTokenAndItsDataDoes() {
        server.token = "secret";
        server.start();

        TestServer.Reply page = server.send("GET", "/", "", "Authorization", "none");

        assertThat(page.text()).contains("Node.js");
        assertThat(page.response().headers().firstValue("Content-Security-Policy"))
                .get()
                .asString()
                .startsWith("default-src 'none'");
        assertThat(server.send("GET", "/canvases", "", "Authorization", "none").status())
                .isEqualTo(401);
    }

    private Sketch feeds() {
        String feed =
                "'connector': 'httppush', 'properties': {'DATASOURCE': '/%s'}, 'sample': ['{`k`: 1, `ts`: 1700000000000}']";
        Sketch sources = new Sketch(server.start())
                .node("a", "source", feed.formatted("a"))
                .node("b", "source", feed.formatted("b"));
        return joinOn("k", sources)
                .node("o", "output", "'properties': {'PATH': 'out.jsonl'}")
                .edge("a", "j.left")
                .edge("b", "j.right")
                .edge("j", "o");
    }

    private static Sketch joinOn(String key, Sketch sketch) {
        return sketch.node(
                "j",
                "join",
                "'fields': [{'left': '" + key + "', 'right': '" + key + "'}], 'watermarks': {'left': {'field': 'ts',"
                        + " 'seconds': 2}, 'right': {'field': 'ts', 'seconds': 2}}");
    }
}
