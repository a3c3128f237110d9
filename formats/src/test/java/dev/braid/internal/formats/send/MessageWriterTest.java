package dev.braid.internal.formats.send;

import static dev.braid.internal.formats.testing.MemoryOutput.failures;
import static dev.braid.internal.formats.testing.MemoryOutput.writeDocuments;
import static dev.braid.internal.formats.testing.MemoryOutput.writeResult;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Layout;
import dev.braid.connector.SinkWriter;
import dev.braid.internal.core.connect.EndpointSettings;
import dev.braid.internal.formats.testing.TestEnvironment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageWriterTest {
    private static final Layout RULE = new Layout.Results();

    private final TestEnvironment environment = new TestEnvironment();
    private final List<String> sent = new ArrayList<>();

    @Test
    void aRuleSendsEachResultAsAnArrayEvenAcrossParcels() {
        SinkWriter writer = writer(RULE);
        writeResult(writer, 1, "{\"a\":1}");
        writeResult(writer, 1, "{\"a\":2}");
        writeResult(writer, 2);
        writeResult(writer, 3, "{}");
        assertThat(sent).containsExactly("[{\"a\":1},{\"a\":2}]", "[]");

        writer.flush();
        assertThat(sent).endsWith("[{}]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"false|false|[] [{}]", "false|true|[{}]", "true|false|{}", "true|true|''"})
    void whatIsEmptyIsLeftOutAsInEkuiper(String single, String omits, String expected) {
        SinkWriter writer = writer(RULE, "SENDSINGLE", single, "OMITIFEMPTY", omits);
        writeResult(writer, 1);
        writeResult(writer, 2, "{}");
        writer.finish();

        assertThat(String.join(" ", sent)).isEqualTo(expected);
    }

    @Test
    void aScriptSendsRowsAloneUnlessToldOtherwise() {
        writeDocuments(writer(new Layout.Document()), 0, "{\"a\":1}", "{\"a\":2}");
        writeDocuments(writer(new Layout.Document(), "SENDSINGLE", "false"), 0, "{\"a\":1}", "{\"a\":2}");

        assertThat(sent).containsExactly("{\"a\":1}", "{\"a\":2}", "[{\"a\":1},{\"a\":2}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FIELDS        | ["id","x"]                        | [{"id":9007199254740993,"x":null},{"id":2,"x":null}]
            EXCLUDEFIELDS | id, in                            | [{"b":"p,q"},{}]
            DATAFIELD     | in                                | {"t":1.50}
            DATATEMPLATE  | {{range .}}{{.id}} {{.b}};{{end}} | 9007199254740993 p,q;2 <no value>;
            """)
    void reshapesAnArray(String property, String value, String expected) {
        SinkWriter writer = writer(RULE, property, value);
        writeResult(writer, 1, "{\"id\":9007199254740993,\"b\":\"p,q\",\"in\":{\"t\":1.50}}", "{\"id\":2}");
        writer.finish();

        assertThat(sent).containsExactly(expected);
    }

    @Test
    void theTemplateComesBeforeTheDataFieldAndThatBeforeTheFields() {
        SinkWriter writer = writer(
                RULE, "SENDSINGLE", "true", "DATATEMPLATE", "{\"out\":{{json .}}}", "DATAFIELD", "out", "FIELDS", "b");
        writeResult(writer, 1, "{\"a\":1,\"b\":2}");

        assertThat(sent).containsExactly("{\"b\":2}");
    }

    @Test
    void aRulesDelimitedValuesAreInTheOrderOfTheirNames() {
        SinkWriter writer = writer(RULE, "FORMAT", "delimited");
        writeResult(writer, 1, "{\"b\":\"p,q\",\"a\":1}", "{\"b\":true,\"a\":2}");
        writer.finish();

        assertThat(sent).containsExactly("1,\"p,q\"\n2,true");
    }

    @Test
    void aRowThatDoesNotSuitIsRefusedAndTheRestGoOn() {
        SinkWriter writer = writer(new Layout.Document(), "DATATEMPLATE", "{{divf 10 .n}}");
        writeDocuments(writer, 0, "{\"n\":5}", "{\"n\":0}", "{\"n\":2}");

        assertThat(sent).containsExactly("2", "5");
        assertThat(failures(writer))
                .singleElement()
                .asString()
                .startsWith("{\"n\":0}")
                .contains("zero");
    }

    @Test
    void aBatchLeavesWhenItIsFullOrHasLingeredOrTheJobEnds() {
        SinkWriter writer = writer(RULE, "BATCHSIZE", "2", "LINGERINTERVAL", "1s");
        writeResult(writer, 1, "{\"a\":1}");
        writeResult(writer, 2, "{\"a\":2}", "{\"a\":3}");
        writer.promiseTime(0, "ts", 7);
        environment.advance(Duration.ofMillis(999));
        writer.flush();
        assertThat(sent).containsExactly("[{\"a\":1},{\"a\":2}]");
        assertThat(writer.nanosUntilFlush()).isEqualTo(1_000_000);

        environment.advance(Duration.ofMillis(1));
        writer.flush();
        assertThat(writer.nanosUntilFlush()).isEqualTo(Long.MAX_VALUE);
        writeResult(writer, 3, "{\"a\":4}");
        writer.finish();
        assertThat(sent).endsWith("[{\"a\":3}]", "ts reached 7", "[{\"a\":4}]");
    }

    @Test
    void aBatchOfSingleRowsIsSplitByAddress() {
        SinkWriter writer = writer(RULE, "SENDSINGLE", "true", "BATCHSIZE", "3", "TOPIC", "out/{{.k}}");
        writeResult(writer, 1, "{\"k\":1}", "{\"k\":2}", "{\"k\":\"#\"}", "{\"k\":1}");

        assertThat(sent).containsExactly("out/1[{\"k\":1},{\"k\":1}]", "out/2[{\"k\":2}]");
        assertThat(failures(writer))
                .containsExactly("{\"k\":\"#\"}: the TOPIC cannot be made: \"#\" is not one level of a topic");
    }

    @ParameterizedTest
    @CsvSource({"DATATEMPLATE, {{nope}}", "BATCHSIZE, -1", "LINGERINTERVAL, soon", "FIELDS, [1]", "SENDSINGLE, yes"})
    void aWrongSettingIsRefusedByName(String property, String value) {
        assertThatThrownBy(() -> writer(RULE, property, value)).hasMessageContaining("The " + property + " of 'out'");
    }

    private SinkWriter writer(Layout layout, String... properties) {
        Endpoint endpoint = TestEnvironment.endpoint("out", Path.of(""), properties);
        Address topic = Address.of(
                new EndpointSettings(endpoint),
                "TOPIC",
                endpoint.property("TOPIC").orElse(""),
                Address.Kind.TOPIC);
        Transport transport = new Transport() {
            @Override
            public void send(Outgoing message) {
                sent.add(message.addresses().get(0) + new String(message.payload(), UTF_8));
            }

            @Override
            public void promiseTime(int query, String field, long epochNanos) {
                sent.add(field + " reached " + epochNanos);
            }
        };
        return new MessageWriter(
                SendSettings.of(endpoint, new TestEnvironment()),
                List.of(layout),
                List.of(topic),
                environment.clock(),
                transport);
    }
}
