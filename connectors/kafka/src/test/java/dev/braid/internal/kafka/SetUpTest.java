package dev.braid.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is checked with no broker. */
class SetUpTest {
    private final TestEnvironment command = new TestEnvironment();
    private final TestEnvironment server = new TestEnvironment() {
        @Override
        public boolean trustsDefinitions() {
            return false;
        }

        @Override
        public Optional<String> jobName() {
            return Optional.of("rule1");
        }
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTERCEPTOR.CLASSES                    | example.Interceptor
            METRIC.REPORTERS                       | example.Reporter
            CONFIG.PROVIDERS                       | file
            CONFIG.PROVIDERS.FILE.CLASS            | example.Provider
            SECURITY.PROVIDERS                     | example.Creator
            PARTITIONER.CLASS                      | example.Partitioner
            PARTITION.ASSIGNMENT.STRATEGY          | example.Assignor
            SSL.ENGINE.FACTORY.CLASS               | example.Factory
            SASL.LOGIN.CALLBACK.HANDLER.CLASS      | example.Handler
            SASL.KERBEROS.KINIT.CMD                | example
            SASL.OAUTHBEARER.ASSERTION.FILE        | example
            SASL.MECHANISM                         | GSSAPI
            SSL.KEYSTORE.TYPE                      | PKCS11
            SASL.JAAS.CONFIG                       | com.sun.security.auth.module.JndiLoginModule required;
            SASL.JAAS.CONFIG                       | org.apache.kafka.common.security.plain.PlainLoginModule required username="a"; example.Module required;
            """)
    void onlyAServerRefusesPlugIns(String property, String value) {
        String name = property.toLowerCase(Locale.ROOT);

        assertThat(client(command, property, value).given(name)).contains(value);
        assertThatThrownBy(() -> client(server, property, value)).hasMessageContainingAll(name, "on a server");
    }

    @Test
    void aServerTakesAPasswordLogin() {
        String login = PlugIns.SCRAM_LOGIN + " required username=\"a\" password=\"b;\\\"c\";";

        assertThat(client(server, "SASL.JAAS.CONFIG", login, "SASL.MECHANISM", "SCRAM-SHA-256")
                        .given("security.protocol"))
                .contains("SASL_PLAINTEXT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SSL.TRUSTSTORE.LOCATION",
                "SSL.KEYSTORE.LOCATION",
                "ROOTCAPATH",
                "CERTIFICATIONPATH",
                "PRIVATEKEYPATH"
            })
    void aFileTurnsTlsOnAndMustBeAllowed(String property) throws IOException {
        Files.writeString(folder.resolve("some.pem"), "text");
        assertThat(client(server, property, "some.pem").given("security.protocol"))
                .contains("SSL");

        server.allowed = path -> false;
        assertThatThrownBy(() -> client(server, property, "some.pem")).hasMessageContaining("out of bounds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FETCH.MIN.BYTE    | 1        | Did you mean fetch.min.bytes?
            AUTO.OFFSET.RESET | earliest | Use START
            BROKERS           | host     | not a list of hosts and ports
            TOPIC             | a/b      | Name one topic
            DATASOURCE        | other    | is also given as TOPIC
            START             | now      | earliest, latest
            PASSWORD          | secret   | so it would not log in
            """)
    void aWrongPropertyIsRefusedWithAdvice(String property, String value, String advice) {
        assertThatThrownBy(() -> new KafkaSourceConnector().open(endpoint(property, value), command))
                .hasMessageContaining(advice);
    }

    @Test
    void eachRuleHasAGroupOfItsOwn() {
        assertThat(SourceSettings.of(endpoint("GROUPID", "g"), command).group()).isEqualTo("g");
        assertThat(SourceSettings.of(endpoint("GROUPID", "g"), server).group()).isEqualTo("g-rule1");
    }

    @Test
    void withoutIdempotenceOnlyOneRequestIsUnderWay() {
        KafkaSink sink = (KafkaSink) KafkaSink.open(endpoint("REQUIREDACKS", "1"), command);

        assertThat(sink.producerConfig())
                .containsEntry("enable.idempotence", false)
                .containsEntry("max.in.flight.requests.per.connection", 1);
    }

    private ClientSettings client(Environment environment, String... properties) {
        return new ClientSettings(endpoint(properties), environment);
    }

    private Endpoint endpoint(String... properties) {
        Stream<String> usual = Stream.of("BROKERS", "127.0.0.1:9", "TOPIC", "t");
        return TestEnvironment.endpoint(
                "s", folder, Stream.concat(usual, Stream.of(properties)).toArray(String[]::new));
    }
}
