package dev.braid.internal.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.formats.testing.TestEnvironment;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What 0.1.0 left in state folders and at brokers. Every later build must find it, so it is never recorded again. */
class SavedBytesTest {
    private static final String BOOKMARK = "020c6f72646572730469640201040ed804041280c8afa025";
    private static final String UNWRITTEN_RECORD =
            "0c616c6572747380a0abfef96202026b02047b7d021a000000046c696e65000000013404022e0000000000000080010000001400000017000050686f74";

    @TempDir
    Path folder;

    @Test
    void aSourceKnowsWhereItStoodInEachPartition() {
        Bookmark bookmark = Bookmark.read(HexFormat.of().parseHex(BOOKMARK), source("orders"));

        assertThat(bookmark)
                .usingRecursiveComparison()
                .isEqualTo(new Bookmark("orders", "id", true, -1, new long[] {7, 300}, new long[] {9, 5_000_000_000L}));
    }

    @Test
    void aSinkHasTheRecordThatItHadYetToWrite() {
        StagedRecord staged = StagedRecord.read(HexFormat.of().parseHex(UNWRITTEN_RECORD));

        ProducerRecord<byte[], byte[]> expected =
                new ProducerRecord<>("alerts", null, 1_700_000_000_000L, "k".getBytes(UTF_8), "{}".getBytes(UTF_8));
        expected.headers().add("line", "4".getBytes(UTF_8));
        assertThat(staged.record()).usingRecursiveComparison().isEqualTo(expected);
        assertThat(staged.query()).isEqualTo(2);
        assertThat(staged.rows())
                .singleElement()
                .satisfies(row -> assertThat(row.value(0)).isEqualTo("hot"));
    }

    /** Under another name, a sink would not find which checkpoints it has written, and would write one twice. */
    @Test
    void brokersKnowAClientByTheSameName() {
        assertThat(source("orders").client().idWithin("job")).isEqualTo("braid-job-orders");
        assertThat(source("new orders").client().idWithin("job"))
                .isEqualTo("braid-job-e768220d-cdde-3d90-a1f1-b4111058dd9e");
    }

    private SourceSettings source(String name) {
        return SourceSettings.of(
                TestEnvironment.endpoint(name, folder, "BROKERS", "127.0.0.1:9092", "TOPIC", "orders"),
                new TestEnvironment());
    }
}
