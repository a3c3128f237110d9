package dev.braid.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may ask, what a rule may touch, and what is never shown. */
class SafetyTest extends WithServer {
    private static final String SECRET = "hunter2";

    @Test
    void aServerThatOthersCouldReachNeedsAToken() {
        ServerSettings everywhere = server.settings(new InetSocketAddress(0));

        assertThatThrownBy(() -> BraidServer.start(everywhere, server.log())).hasMessageContaining("needs a token");
    }

    @Test
    void aTokenGuardsBothPorts() {
        server.token = SECRET;
        server.start();

        assertRefused(server.get("/rules"), 401, 1000, "Bearer");
        assertRefused(server.send("GET", "/rules", "", "Authorization", "Bearer other"), 401, 1000, "Bearer");
        assertReply(server.send("GET", "/rules", "", "Authorization", "Bearer " + SECRET), 200, "[]");
        assertThat(server.push("/s", "{}").status()).isEqualTo(401);
        assertThat(server.events).noneMatch(line -> line.contains(SECRET));
    }

    @Test
    void anotherSitesPageIsRefused() throws IOException {
        start();

        assertRefused(
                server.send("DELETE", "/streams/s", "", "Origin", "https://elsewhere.example"),
                403,
                1000,
                "other sites");
        assertReply(server.send("GET", "/streams", "", "Origin", "http://127.0.0.1:" + server.port()), 200, "[\"s\"]");
        for (int port : List.of(server.port(), server.pushPort())) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                socket.getOutputStream()
                        .write("GET /streams HTTP/1.1\r\nHost: elsewhere.example\r\nConnection: close\r\n\r\n"
                                .getBytes(UTF_8));
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 403");
            }
        }
    }

    @Test
    void aBodyPastTheLimitIsRefused() {
        server.limits = Limits.STANDARD.with(Limit.REQUEST_SIZE, 200);
        start();

        assertRefused(server.post("/rules", " ".repeat(201)), 413, 1000, "request-size");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../outside.jsonl",
                "OUTSIDE",
                "link.jsonl",
                "up/outside.jsonl",
                "up/*.jsonl",
                "none/../../outside.jsonl",
                ".braid/catalog.json",
                "own/catalog.json"
            })
    void aRuleTouchesNoFileOutsideTheDataFolder(String spelling) throws IOException {
        start();
        Path outside = Files.writeString(folder.resolve("outside.jsonl"), "{\"n\": 1}\n");
        Files.createSymbolicLink(server.data.resolve("link.jsonl"), outside);
        Files.createSymbolicLink(server.data.resolve("up"), folder);
        Files.createSymbolicLink(server.data.resolve("own"), server.data.resolve(".braid"));
        String path = spelling.replace("OUTSIDE", outside.toString());
        server.define("STREAM f () WITH (TYPE=`file`, DATASOURCE=`" + path + "`)");

        for (String rule : List.of(
                "'sql': 'SELECT * FROM f', 'actions': [" + LOG + "]",
                "'sql': 'SELECT * FROM `" + path + "`', 'actions': [" + LOG + "]",
                "'sql': 'SELECT * FROM s', 'actions': [{'file': {'path': '" + path + "'}}]")) {
            assertRefused(server.post("/rules", "{'id': 'r', " + rule + "}"), 400, 2101, "outside the data folder");
        }
        assertThat(outside).hasContent("{\"n\": 1}\n");
    }

    @Test
    void aLinkToAFileThatIsNotThereYetIsNotWrittenThrough() throws IOException {
        start();
        Files.createSymbolicLink(server.data.resolve("out.jsonl"), folder.resolve("new.jsonl"));

        assertRefused(
                server.post(
                        "/rules",
                        "{'id': 'r', 'sql': 'SELECT * FROM s', 'actions': [{'file': {'path': 'out.jsonl'}}]}"),
                400,
                2101,
                "outside the data folder");
    }

    @Test
    void theServersEnvironmentIsNotExpanded() throws InterruptedException {
        start();
        server.rule("r", "SELECT `${env:PATH}` AS p FROM s", LOG);

        push("/s", "{}");

        assertLogged("{'p':'${env:PATH}'}");
    }

    @Test
    void secretsAreShownOnlyByAnExportThatAsksForThem() {
        createSecrets();

        for (String path : List.of(
                "/streams/q",
                "/rules/r",
                "/rules/r/explain",
                "/rules/r/status",
                "/metadata/sources/yaml/mqtt",
                "/data/export",
                "/metrics")) {
            assertThat(server.get(path).text()).as(path).doesNotContain(SECRET);
        }
        assertThat(server.post("/ruleset/export", "").text())
                .doesNotContain(SECRET)
                .contains("ann", "application/json");
        assertThat(server.get("/data/export?secrets=true").text().split(SECRET, -1))
                .hasSize(7);
        assertThat(server.post("/streams", "{'sql': 'CREATE STREAM t () WITH (PASSWORD=`" + SECRET + "` oops)'}")
                        .text())
                .doesNotContain(SECRET);
        assertThat(server.events).noneMatch(line -> line.contains(SECRET));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tcp://ann:%s@", "ann:%s@", "tcp://ann@example.org:%s@"})
    void aPasswordInABrokersAddressIsHiddenHoweverItIsSpelled(String start) {
        String address = start.formatted(SECRET + "/ @" + SECRET) + "127.0.0.1:1";
        start();
        server.put("/metadata/sources/mqtt/confKeys/k", "{'server': '" + address + "'}");
        server.define("STREAM q () WITH (DATASOURCE=`q`, SERVER=`" + address + "`)");

        for (String path : List.of("/streams/q", "/metadata/sources/yaml/mqtt", "/data/export")) {
            assertThat(server.get(path).text()).contains(start.formatted("******") + "127.0.0.1:1");
            assertThat(server.get(path).text()).doesNotContain(SECRET);
        }
    }

    @Test
    void whatWasShownMayBeSentBackUnlessItsSecretWouldGoElsewhere() {
        createSecrets();
        String stored = server.get("/data/export?secrets=true").text();
        String shown = server.get("/rules/r").text();

        assertThat(server.importing("/data/import", server.get("/data/export").text())
                        .status())
                .isEqualTo(200);
        assertThat(server.send("PUT", "/rules/r", shown).status()).isEqualTo(200);
        assertThat(server.get("/data/export?secrets=true").text().replace(" ", ""))
                .isEqualTo(stored.replace(" ", ""));
        assertRefused(
                server.send("PUT", "/rules/r", shown.replace("/rows", "/mine")), 400, 1000, "in place of a secret");
        assertRefused(
                server.put("/metadata/sources/mqtt/confKeys/k", "{'server': 'tcp://other', 'password': '******'}"),
                400,
                1000,
                "in place of a secret");
    }

    /** None of them is ever connected to. */
    private void createSecrets() {
        start();
        server.put("/metadata/sources/mqtt/confKeys/k", "{'username': 'ann', 'password': '" + SECRET + "'}");
        server.define("STREAM q () WITH (DATASOURCE=`q`, SERVER=`tcp://ann:" + SECRET + "@127.0.0.1:1`)");
        server.define("STREAM p () WITH (DATASOURCE=`p`, USERNAME=`ann`, Password /* old */ = `" + SECRET + "`)");
        String rest = "{'url': 'http://127.0.0.1:1/rows?api_key=" + SECRET + "', 'method': 'POST',"
                + " 'headers': {'X-Auth': '" + SECRET + "', 'Content-Type': 'application/json'}}";
        String mqtt = "{'topic': 't', 'username': 'ann', 'password': '" + SECRET + "'}";
        TestServer.Reply created = server.post(
                "/rules",
                "{'id': 'r', 'triggered': false, 'sql': 'SELECT * FROM q', 'actions': [{'rest': " + rest
                        + "}, {'mqtt': " + mqtt + "}]}");
        assertThat(created.status()).as(created.text()).isEqualTo(201);
    }
}
