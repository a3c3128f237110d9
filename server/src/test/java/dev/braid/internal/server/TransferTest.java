package dev.braid.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.server.catalog.JsonObjects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Imports and exports. */
class TransferTest extends WithServer {
    private static final String RULESET = TestServer.json("""
            {'streams': {'m': 'CREATE STREAM m () WITH (TYPE=`memory`, DATASOURCE=`m`)',
                         'f': 'CREATE STREAM f () WITH (TYPE=`file`, DATASOURCE=`f.jsonl`)'},
             'rules': {'a': {'sql': 'SELECT * FROM f', 'actions': [{'memory': {'topic': 'm'}}]},
                       'z': {'sql': 'SELECT n FROM m', 'actions': [{'log': {'sendSingle': true}}]}}}""");

    @BeforeEach
    void startTheServer() throws IOException {
        start();
        Files.writeString(server.data.resolve("f.jsonl"), "{\"n\": 1}\n{\"n\": 2}\n");
    }

    @Test
    void theRulesOfARulesetStartTogether() throws InterruptedException {
        assertReply(server.importing("/ruleset/import", RULESET), 200, "imported 2 streams, 0 tables and 2 rules\n");

        assertLogged("{'n':1}", "{'n':2}");
        assertThat(server.awaitStatus("a", "status", "stopped")).containsEntry("message", "done");
        assertThat(server.status("z")).containsEntry("status", "running");
    }

    @Test
    void aBadEntryRefusesTheWholeAndErasesNothing() {
        for (String route : List.of("/ruleset/import", "/data/import")) {
            assertRefused(
                    server.importing(route, RULESET.replace("SELECT n", "SELECT abz(n)")), 400, 2101, "Rule z", "abz");
            assertRefused(
                    server.importing(route, RULESET.replace("CREATE STREAM f", "CREATE f")), 400, 1000, "stream f");
        }

        assertJson(server.get("/streams"), "['s']");
        assertJson(server.get("/rules"), "[]");
    }

    @Test
    void aRulesetMayBeImportedAgainButOverwritesNothing() {
        server.importing("/ruleset/import", RULESET);
        String changed = RULESET.replace("SELECT n", "SELECT n + 1");

        assertThat(server.importing("/ruleset/import", RULESET).status()).isEqualTo(200);
        assertRefused(server.importing("/ruleset/import", changed), 400, 1000, "rule z already exists", "partial=1");
        assertThat(server.importing("/data/import?partial=1", changed).object()).containsEntry("ErrorMsg", "");
        assertThat(server.get("/rules/z").text()).contains("n + 1");
        assertJson(server.get("/streams"), "['f', 'm', 's']");
    }

    @Test
    void aDataImportReplacesEverything() {
        server.rule("old", "SELECT * FROM s", LOG);
        server.put("/metadata/sources/httppush/confKeys/k", "{'method': 'PUT'}");
        TestServer.Reply export = server.get("/data/export");
        assertThat(export.response().headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment");

        server.importing("/data/import", RULESET);
        assertJson(server.get("/streams"), "['f', 'm']");
        assertJson(server.get("/metadata/sources/yaml/httppush"), "{}");
        assertThat(server.push("/s", "{}").status()).isEqualTo(503);

        server.importing("/data/import", export.text());
        assertReply(server.get("/data/export"), 200, export.text());
        assertThat(server.status("old")).containsEntry("status", "running");
    }

    @Test
    void anExportOfSomeRulesHasWhatTheyRead() {
        server.importing("/ruleset/import", RULESET);

        Map<String, Object> export = server.post("/data/export", "['z']").object();

        assertThat(JsonObjects.object(export.get("streams"))).containsOnlyKeys("m");
        assertThat(JsonObjects.object(export.get("rules"))).containsOnlyKeys("z");
        assertThat(server.post("/ruleset/export", "").object()).containsOnlyKeys("streams", "tables", "rules");
        assertRefused(server.post("/data/export", "['y']"), 404, 1002, "Rule y");
    }

    @Test
    void aFileIsImportedOnlyFromTheDataFolder() throws IOException {
        Path outside = Files.writeString(folder.resolve("rules.json"), RULESET);
        Path inside = Files.writeString(server.data.resolve("rules.json"), RULESET);

        assertRefused(
                server.post("/ruleset/import", "{'file': '" + outside.toUri() + "'}"),
                400,
                1000,
                "outside the data folder");
        assertRefused(
                server.post("/ruleset/import", "{'file': 'http://127.0.0.1:" + server.port() + "/ping'}"),
                400,
                1000,
                "does not fetch");
        assertThat(server.post("/ruleset/import", "{'file': '" + inside.toUri() + "'}")
                        .status())
                .isEqualTo(200);
    }
}
