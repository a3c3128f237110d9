package dev.braid.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.connector.Endpoint;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OnlookerTest {
    @Test
    void readsKafkaInNoGroupAndSoCommitsNothing() {
        assertThat(quiet("kafka", Map.of("TOPIC", "t", "GROUPID", "g", "PARTITION", "0", "CLIENT.ID", "c")))
                .isEqualTo(Map.of("TOPIC", "t"));
        assertThat(quiet("kafka", Map.of("TOPIC", "t", "GROUP.ID", "g"))).isEqualTo(Map.of("TOPIC", "t"));
        assertThat(quiet("kafka", Map.of("PARTITION", "2"))).isEqualTo(Map.of("PARTITION", "2"));
    }

    @Test
    void takesNeitherTheSessionNorAShareOfTheMessagesOfAnMqttClient() {
        assertThat(quiet(
                        "mqtt",
                        Map.of("DATASOURCE", "$share/plant/line/+", "CLIENTID", "job", "SHARED", "true", "QOS", "1")))
                .isEqualTo(Map.of("DATASOURCE", "line/+", "QOS", "1"));
    }

    @Test
    void leavesFilesWhereTheyAreAndReadsThemOnce() {
        assertThat(quiet("file", Map.of("ACTIONAFTERREAD", "2", "MOVETO", "done", "INTERVAL", "1s")))
                .isEqualTo(Map.of("INTERVAL", "365d"));
    }

    private static Map<String, String> quiet(String type, Map<String, String> properties) {
        return Onlooker.unobtrusive(new Endpoint("s", type, properties, Path.of("")))
                .properties();
    }
}
