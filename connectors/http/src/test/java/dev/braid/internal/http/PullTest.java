package dev.braid.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.connector.PolledReader;
import dev.braid.connector.Source;
import dev.braid.connector.SourceReader;
import dev.braid.internal.formats.testing.TestRecovery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class PullTest {
    private final TestJob job = new TestJob();

    @Test
    void pollingOutlastsFailuresAndSkipsRepliesThatHaveNotChanged() throws IOException {
        Answer one = new Answer(200, "{\"n\":1}");
        try (ScriptedServer server =
                new ScriptedServer(one, new Answer(500, "down"), one, new Answer(200, "[{\"n\":2},{\"n\":3}]"))) {
            Source source = open(
                    "URL",
                    server.url(),
                    "DATASOURCE",
                    "/state?key=s3cret",
                    "METHOD",
                    "get",
                    "INTERVAL",
                    "1",
                    "INCREMENTAL",
                    "true");
            try (SourceReader reader = source.read(TestJob.FIELD_N)) {
                assertThat(TestJob.take(reader, 3)).containsExactly("1", "2", "3");
                assertThat(reader.drain()).isTrue();
                assertThat(reader.next()).isNull();
            }

            assertThat(server.requests).containsOnly("GET /state?key=s3cret");
            assertThat(job.troubles).map(String::isEmpty).containsExactly(false, true);
            assertThat(job.warnings)
                    .singleElement()
                    .asString()
                    .contains("answered 500")
                    .doesNotContain("s3cret");
        }
    }

    @Test
    void aReaderSaysWhenAReplyHasComeAndAsksNoMoreUntilItIsTaken() throws Exception {
        try (ScriptedServer server = new ScriptedServer(new Answer(200, "{\"n\":1}"));
                PolledReader reader = (PolledReader)
                        open("URL", server.url(), "INTERVAL", "1", "BODYTYPE", "form", "BODY", "{\"a\":\"b c\"}")
                                .read(TestJob.FIELD_N)) {
            CountDownLatch ready = new CountDownLatch(1);
            reader.whenReady(ready::countDown);
            if (!reader.isReady()) {
                ready.await();
            }

            assertThat(server.requests).containsExactly("POST / a=b+c");
            assertThat(TestJob.take(reader, 1)).containsExactly("1");
        }
    }

    @Test
    void afterARestartAReplyThatWasTakenIsNotNews(@TempDir Path folder) throws IOException {
        Answer one = new Answer(200, "{\"n\":1}");
        try (ScriptedServer server = new ScriptedServer(one, one, one, new Answer(200, "{\"n\":2}"))) {
            byte[] bookmark = {};
            for (String expected : List.of("1", "2")) {
                Source source =
                        open("URL", server.url(), "INTERVAL", expected.equals("1") ? "1h" : "1", "INCREMENTAL", "true");
                source.recover(new TestRecovery(folder, bookmark));
                try (SourceReader reader = source.read(TestJob.FIELD_N)) {
                    assertThat(TestJob.take(reader, 1)).containsExactly(expected);
                    bookmark = source.bookmark();
                }
            }
        }
    }

    @Test
    void aFiniteSourceThatWasReadIsNotFetchedAgain(@TempDir Path folder) throws IOException {
        try (ScriptedServer server = new ScriptedServer(new Answer(200, "{\"n\":1}"))) {
            Source first = open("URL", server.url(), "FINITE", "true");
            first.recover(new TestRecovery(folder));
            first.read(TestJob.FIELD_N).next().taken();
            Source second = open("URL", server.url(), "FINITE", "true");
            second.recover(new TestRecovery(folder, first.bookmark()));

            assertThat(second.read(TestJob.FIELD_N).next()).isNull();
            assertThat(server.requests).hasSize(1);
        }
    }

    @Test
    void aFiniteSourceFetchesOnce() throws IOException {
        try (ScriptedServer server = new ScriptedServer(new Answer(200, "[{\"n\":1},7]"))) {
            Source source = open("URL", server.url(), "FINITE", "true", "BODY", "{}", "HEADERS", "{\"X-Key\": \"k\"}");

            assertThat(source.isLive()).isFalse();
            assertThat(TestJob.take(source.read(TestJob.FIELD_N), 100)).containsExactly("1", "malformed 7");
            assertThat(server.requests).containsExactly("POST / k{}");
        }
    }

    @Test
    void aReplyThatStallsOrIsTooLargeFailsAFiniteSource() throws IOException {
        job.limits = Limits.STANDARD.with(Limit.REQUEST_SIZE, 10);
        try (ScriptedServer server = new ScriptedServer(new Answer(200, "{\"n\":1234567890}"), ScriptedServer.STALL)) {
            Source patient = open("URL", server.url(), "FINITE", "true", "TIMEOUT", "30s");
            Source hasty = open("URL", server.url(), "FINITE", "true", "TIMEOUT", "200ms", "MAXATTEMPTS", "1");

            assertThatThrownBy(patient.read(TestJob.FIELD_N)::next).hasMessageContaining("request-size limit");
            assertThatThrownBy(hasty.read(TestJob.FIELD_N)::next).hasMessageContaining("did not answer within 200ms");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "URL | http://me:s3cret@localhost/ | Authorization header",
                "URL | http://localhost/s3cret key | is not valid",
                "URL | file:///s3cret | names no HTTP server",
                "HEADERS | X-Key: s3cret | JSON object",
                "HEADERS | {\"X-Key\": \"s3cret\\r\\nOther: 1\"} | no line breaks",
                "INTERVAL | soon | a duration",
                "MAXATTEMPTS | 3 | without FINITE"
            })
    void aWrongSettingIsNamedWithoutShowingSecrets(String property, String value, String advice) {
        assertThatThrownBy(() -> open("URL", "http://localhost/", property, value))
                .hasMessageContainingAll("The " + property + " of 'web'", advice)
                .hasMessageNotContaining("s3cret");
    }

    private Source open(String... properties) {
        return new PullConnector().open(TestJob.endpoint(properties), job);
    }
}
