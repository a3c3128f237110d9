package dev.braid.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonText;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a server of its own, which is started by {@link #start}. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WithServer {
    static final String LOG = "{'log': {'sendSingle': true}}";

    @TempDir
    Path folder;

    TestServer server;

    @BeforeEach
    void prepareTheServer() {
        server = new TestServer(folder.resolve("data"));
    }

    @AfterEach
    void stopTheServer() {
        server.close();
    }

    /** With the stream {@code s}, which takes what is pushed to {@code /s}. */
    void start() {
        server.start().define("STREAM s () WITH (TYPE=`httppush`, DATASOURCE=`/s`, TIMESTAMP=`ts`)");
    }

    void push(String path, String... records) {
        for (String record : records) {
            TestServer.Reply reply = server.push(path, record);
            assertThat(reply.status()).as(reply.text()).isEqualTo(200);
        }
    }

    void assertLogged(String... messages) throws InterruptedException {
        for (String message : messages) {
            assertThat(server.logged.take()).isEqualTo(TestServer.json(message));
        }
    }

    static void assertReply(TestServer.Reply reply, int status, String text) {
        assertThat(reply.text()).isEqualTo(text);
        assertThat(reply.status()).isEqualTo(status);
    }

    static void assertJson(TestServer.Reply reply, String json) {
        assertThat(reply.json()).isEqualTo(JsonText.parse(TestServer.json(json)));
        assertThat(reply.status()).isEqualTo(200);
    }

    static void assertRefused(TestServer.Reply reply, int status, long code, String... words) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.object()).containsOnlyKeys("error", "message").containsEntry("error", code);
        assertThat((String) reply.object().get("message")).contains(words);
    }
}
