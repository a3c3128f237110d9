package dev.braid.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.server.catalog.JsonObjects;
import dev.braid.internal.server.routes.Routes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The statuses and texts that eKuiper's clients expect. */
class RoutesTest extends WithServer {
    private static final String RULE =
            "{'id': 'r', 'sql': 'SELECT a FROM s WHERE a > 1',  'actions': [{'log': {}}], 'tags': ['x']}";

    @BeforeEach
    void startTheServer() {
        start();
    }

    @Test
    void theDescriptionHasExactlyTheRoutes() {
        List<String> routes = Routes.all(null, null, null, null).stream()
                .map(route -> route.method().name() + " " + route.path())
                .toList();

        assertThat(OpenApi.operations()).containsExactlyInAnyOrderElementsOf(routes);
        assertReply(server.get("/openapi.json"), 200, OpenApi.text());
        assertReply(server.get("/ping"), 200, "");
        assertRefused(server.get("/stream"), 404, 1002, "GET /stream", "/openapi.json");
        assertRefused(server.get("/ruleset/export"), 405, 1000, "GET /ruleset/export");
    }

    @Test
    void streamsAreCreatedDescribedReplacedAndDropped() {
        String create =
                "{'sql': 'CREATE STREAM t (n bigint) WITH (TYPE=`memory`, DATASOURCE=`a`, TIMESTAMP_UNIT=`s`)'}";

        assertReply(server.post("/streams", create), 201, "Stream t is created.");
        assertRefused(server.post("/streams", create), 400, 3000, "Stream t already exists");
        assertJson(server.get("/streams"), "['s', 't']");
        assertJson(
                server.get("/streams/t"),
                "{'Name': 't', 'StreamFields': [{'Name': 'n', 'FieldType': 'bigint'}], 'StreamType': 0,"
                        + " 'Options': {'type': 'memory', 'datasource': 'a', 'timestampUnit': 's'}}");
        assertReply(server.put("/streams/t", create.replace("n bigint", "")), 200, "Stream t is replaced.");
        assertThat(server.get("/streams/t").object()).containsEntry("StreamFields", null);
        assertRefused(server.put("/streams/s", create), 400, 3000, "Stream s", "Stream t");
        assertReply(server.delete("/streams/t"), 200, "Stream t is dropped.");
        assertRefused(server.get("/streams/t"), 400, 3000, "Stream t is not found");
        assertRefused(server.delete("/streams/t"), 404, 1002, "Stream t is not found");
        assertRefused(server.put("/streams/t", create), 404, 1002, "Stream t is not found");
    }

    @Test
    void tablesAreListedByKind() {
        assertReply(
                server.post("/streams", "{'sql': 'CREATE TABLE a () WITH (DATASOURCE=`a.json`)'}"),
                201,
                "Table a is created.");
        assertReply(
                server.post(
                        "/tables",
                        "{'sql': 'CREATE TABLE b () WITH (TYPE=`memory`, DATASOURCE=`b`, KIND=`lookup`, KEY=`id`)'}"),
                201,
                "Table b is created.");

        assertJson(server.get("/tables"), "['a', 'b']");
        assertJson(server.get("/tables?kind=scan"), "['a']");
        assertJson(server.get("/tables?kind=lookup"), "['b']");
        assertRefused(server.delete("/streams/a"), 404, 1002, "Stream a");
        assertReply(server.delete("/tables/a"), 200, "Table a is dropped.");
    }

    @Test
    void aWrongStatementIsRefusedWithItsPlace() {
        assertRefused(server.post("/streams", "{'sql': 'CREATE STREAM t ('}"), 400, 3000, ":1:18", "SYNTAX");
        assertRefused(
                server.post("/streams", "{'sql': 'CREATE STREAM t () WITH (TYPE=`mqt`)'}"),
                400,
                3000,
                "mqt",
                "Stream t");
        assertRefused(server.post("/streams", "CREATE STREAM"), 400, 1000, "must be JSON like");
        assertJson(server.get("/streams"), "['s']");
    }

    @Test
    void aStreamThatARuleUsesIsDroppedOnlyByForce() {
        server.post("/rules", RULE);

        assertRefused(server.delete("/streams/s"), 400, 3000, "used by: r");
        assertReply(server.delete("/streams/s?force=true"), 200, "Stream s is dropped.");
        assertRefused(server.post("/rules/r/restart", ""), 400, 2101, "no stream or table");
        assertThat(server.status("r")).containsEntry("status", "running");
    }

    @Test
    void rulesAreCreatedStoppedStartedReplacedAndDropped() throws InterruptedException {
        assertReply(server.post("/rules", RULE), 201, "Rule r was created successfully.");
        assertRefused(server.post("/rules", RULE), 400, 1000, "Rule r already exists");
        assertReply(server.get("/rules/r"), 200, TestServer.json(RULE));
        assertJson(
                server.get("/rules"),
                "[{'id': 'r', 'name': 'r', 'status': 'running', 'version': '', 'trace': false, 'tags': ['x']}]");
        push("/s", "{'a': 1}", "{'a': 2}");
        assertLogged("[{'a':2}]");

        assertReply(server.post("/rules/r/stop", ""), 200, "Rule r was stopped.");
        assertThat(server.status("r"))
                .containsEntry("status", "stopped")
                .containsEntry("source_s_0_records_in_total", 2L);
        assertThat(server.push("/s", "{'a': 3}").status()).isEqualTo(503);
        assertReply(server.post("/rules/r/start", ""), 200, "Rule r was started");
        assertReply(server.post("/rules/r/restart", ""), 200, "Rule r was restarted");
        assertReply(
                server.put("/rules/r", "{'sql': 'SELECT a AS b FROM s', 'actions': [{'log': {}}]}"),
                200,
                "Rule r was updated successfully.");
        push("/s", "{'a': 4}");
        assertLogged("[{'b':4}]");

        assertReply(server.delete("/rules/r"), 200, "Rule r is dropped.");
        assertRefused(server.get("/rules/r"), 404, 1002, "Rule r is not found");
        assertRefused(server.post("/rules/r/start", ""), 404, 1002, "Rule r is not found");
    }

    @Test
    void aRuleThatIsNotTriggeredIsCreatedStopped() {
        server.post("/rules", RULE.replace("'tags'", "'triggered': false, 'tags'"));

        assertThat(server.status("r")).containsEntry("status", "stopped").containsEntry("lastStartTimestamp", 0L);
        assertThat(server.get("/rules/r/explain").text()).contains("filter", "a > 1");
    }

    @Test
    void aWrongRuleChangesNothing() {
        server.post("/rules", RULE);

        assertRefused(server.put("/rules/r", RULE.replace("FROM s", "FROM t")), 400, 2101, "no stream or table 't'");
        assertRefused(server.put("/rules/other", RULE), 400, 1000, "the id is 'r'");
        assertRefused(server.post("/rules", "{'id': 'q', 'sql': 'SELECT * FROM s'}"), 400, 1000, "actions");
        assertReply(server.get("/rules/r"), 200, TestServer.json(RULE));
        assertThat(server.status("r")).containsEntry("status", "running").containsEntry("lastStopTimestamp", 0L);
    }

    @Test
    void aRuleIsValidatedWithoutBeingCreated() {
        server.define("STREAM m () WITH (TYPE=`memory`, DATASOURCE=`m`)");

        assertJson(
                server.post("/rules/validate", RULE.replace("FROM s", "FROM m")), "{'valid': true, 'sources': ['m']}");
        TestServer.Reply refused = server.post("/rules/validate", RULE.replace("SELECT a", "SELECT abz(a)"));
        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.text()).contains("abz", "abs");
        assertJson(server.get("/rules"), "[]");
    }

    @Test
    void theStatusHasCountsForEachNodeOfTheTopology() {
        server.rule("r", "SELECT 6 / a AS q FROM s", LOG);
        push("/s", "{'a': 0}", "{'a': 2}");

        Map<String, Object> status = server.awaitStatus("r", "sink_log_0_0_records_out_total", 1L);

        Map<String, Object> topology = server.get("/rules/r/topo").object();
        assertThat(topology).containsEntry("sources", List.of("source_s"));
        Map<String, Object> edges = JsonObjects.object(topology.get("edges"));
        assertThat(edges.values()).contains(List.of("sink_log_0"));
        assertThat(edges.keySet()).allMatch(node -> status.containsKey(node + "_0_records_in_total"));
        assertThat(status).containsEntry("op_1_select_0_exceptions_total", 1L);
        assertThat((String) status.get("op_1_select_0_last_exception")).contains("zero");
    }

    @Test
    void connectionSettingsAreKeptByTypeAndKey() throws InterruptedException {
        String stream = "{'sql': 'CREATE STREAM p () WITH (TYPE=`httppush`, DATASOURCE=`/p`, CONF_KEY=`puts`)'}";
        assertRefused(server.post("/streams", stream), 400, 3000, "puts");

        assertReply(server.put("/metadata/sources/httppush/confKeys/puts", "{'method': 'PUT'}"), 200, "");
        assertReply(server.post("/streams", stream), 201, "Stream p is created.");
        server.rule("r", "SELECT * FROM p", LOG);

        assertThat(server.push("/p", "{}").status()).isEqualTo(405);
        assertJson(server.get("/metadata/sources/yaml/httppush"), "{'puts': {'method': 'PUT'}}");
        assertRefused(server.delete("/metadata/sources/httppush/confKeys/puts"), 400, 3000, "Stream p");
        assertRefused(server.delete("/metadata/sources/httppush/confKeys/none"), 404, 1002, "none");
        assertRefused(server.put("/metadata/sources/httpush/confKeys/k", "{}"), 400, 1000, "httppush");
        server.delete("/streams/p?force=true");
        assertReply(server.delete("/metadata/sources/httppush/confKeys/puts"), 200, "");
    }
}
