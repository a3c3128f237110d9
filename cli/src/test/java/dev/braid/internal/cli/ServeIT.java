package dev.braid.internal.cli;

import static dev.braid.internal.cli.Serving.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code braid serve} with a certificate from OpenSSL, and curl as its client. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServeIT {
    private static final String TOKEN = "0f3a9c";

    @TempDir
    Path folder;

    @Test
    void aTokenAndTlsGuardBothPortsAndNoRuleCanReadThem() throws Exception {
        Files.writeString(folder.resolve("token"), TOKEN + "\n");
        String request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=braid"
                + " -addext subjectAltName=IP:127.0.0.1";
        Programs.run(folder, "openssl", request.split(" ", -1));

        try (Serving server =
                new Serving(folder, "--token-file", "token", "--tls-cert", "cert.pem", "--tls-key", "key.pem")) {
            URI streams = server.api.resolve("/streams");
            URI rules = server.api.resolve("/rules");
            URI records = server.pushPort.resolve("/s");
            String stream = "{'sql': 'CREATE STREAM s () WITH (TYPE=`httppush`, DATASOURCE=`/s`)'}";
            String rule = "{'id': '%s', 'sql': 'SELECT * FROM %<s', 'actions': [{'log': {}}]}";
            assertThat(streams).hasScheme("https");
            assertThat(records).hasScheme("https");

            assertThat(post(streams, "wrong", stream)).endsWith("401");
            assertThat(post(streams, TOKEN, stream)).endsWith("201");
            assertThat(post(rules, TOKEN, rule.formatted("s"))).endsWith("201");
            assertThat(post(records, "wrong", "{'n':1}")).endsWith("401");
            assertThat(post(records, TOKEN, "{'n':2}")).endsWith("200");
            assertThat(server.awaitLogged("s", 1)).containsExactly(json("[{'n':2}]"));

            post(streams, TOKEN, "{'sql': 'CREATE STREAM t () WITH (TYPE=`file`, DATASOURCE=`token`, FORMAT=`json`)'}");
            assertThat(post(rules, TOKEN, rule.formatted("t")))
                    .contains("the server's own")
                    .endsWith("400");
            assertThat(server.log()).doesNotContain(TOKEN);
        }
    }

    /** The reply, and then its status. */
    private String post(URI address, String token, String body) throws IOException, InterruptedException {
        return Programs.run(
                folder,
                "curl",
                "--silent",
                "--show-error",
                "--cacert",
                "cert.pem",
                "--write-out",
                " %{http_code}",
                "--header",
                "Authorization: Bearer " + token,
                "--data",
                json(body),
                address.toString());
    }
}
