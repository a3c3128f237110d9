package dev.braid.internal.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a Mosquitto whose certificate names only 127.0.0.1, and which demands one of each client. */
@Timeout(60)
class TlsIT {
    private static final String TRUST = ", rootCaPath='server.pem'";
    private static final String IDENTITY = ", certificationPath='client.pem', privateKeyPath='client.key'";

    @TempDir
    static Path folder;

    private static Mosquitto broker;

    @BeforeAll
    static void startBroker() throws Exception {
        broker = new Mosquitto(
                folder, "cafile client.pem\ncertfile server.pem\nkeyfile server.key\nrequire_certificate true");
        selfSigned("server", "ec -pkeyopt ec_paramgen_curve:prime256v1 -addext subjectAltName=IP:127.0.0.1");
        selfSigned("client", "rsa:2048");
        broker.start();
    }

    @AfterAll
    static void stopBroker() throws InterruptedException {
        broker.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"3.1.1", "5"})
    void rowsPassBothWays(String version) throws Exception {
        String properties = properties(version, "127.0.0.1") + TRUST + IDENTITY;
        Files.write(folder.resolve("rows.jsonl"), BrokerSuite.numbers(0, 50));
        TestJob reader = read(properties).awaitListening("s");

        TestJob.start(folder, "CREATE SINK o WITH (" + properties + "); INSERT INTO o SELECT * FROM 'rows.jsonl'")
                .finish();

        assertThat(reader.awaitRows(50).drain()).isEqualTo(BrokerSuite.numbers(0, 50));
    }

    @Test
    void aCertificateFromAnUnknownAuthorityIsRefused() {
        assertThatThrownBy(read(properties("5", "127.0.0.1") + IDENTITY)::finish)
                .hasMessageContainingAll("ssl://127.0.0.1:" + broker.port(), "not trusted", "ROOTCAPATH");
    }

    @Test
    void aCertificateForAnotherHostIsRefused() {
        assertThatThrownBy(read(properties("3.1.1", "localhost") + TRUST + IDENTITY)::finish)
                .hasMessageContainingAll("not trusted", "matching localhost");
    }

    @Test
    void aMissingClientCertificateIsNamedAsTheCause() {
        assertThatThrownBy(read(properties("5", "127.0.0.1") + TRUST)::finish)
                .hasMessageContaining("CERTIFICATIONPATH");
    }

    @Test
    void aKeyInAnOlderFormatIsRefusedWithHowToConvertIt() throws Exception {
        Mosquitto.run(folder, "openssl", "ec -in server.key -out old.key");

        assertThatThrownBy(() -> read(properties("5", "127.0.0.1") + IDENTITY.replace("client.key", "old.key")))
                .hasMessageContaining("openssl pkcs8");
    }

    private static void selfSigned(String name, String key) throws Exception {
        Mosquitto.run(
                folder,
                "openssl",
                "req -x509 -nodes -days 2 -subj /CN=%1$s -keyout %1$s.key -out %1$s.pem -newkey %2$s"
                        .formatted(name, key));
    }

    private static String properties(String version, String host) {
        return broker.properties(version).replace("tcp://127.0.0.1", "ssl://" + host) + ", TOPIC='t', QOS=1";
    }

    private static TestJob read(String properties) {
        return TestJob.start(folder, "CREATE STREAM s () WITH (" + properties + "); SELECT * FROM s");
    }
}
