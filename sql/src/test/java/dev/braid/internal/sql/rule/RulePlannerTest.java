package dev.braid.internal.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Limits;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.time.Times;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** How definitions and actions reach the connectors. Single quotes in JSON stand for double ones. */
class RulePlannerTest {
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Stubs stubs = new Stubs();
    private Function<String, String> environment = Map.of("SECRET", "a\"b")::get;

    private RuleSetting setting() {
        String sets =
                "{'sourceConfig': {'mqtt': {'default': {'server': 'tcp://a', 'qos': 1}, 'plant': {'qos': 2, 'timeout': 1500, 'colour': 'red'}}, 'file': {'logs': {'path': 'in'}}}}";
        return new RuleSetting(
                definitions,
                Ruleset.parse("", sets.replace('\'', '"'), Limits.STANDARD).confKeys(),
                Path.of(""),
                environment,
                Map.of(),
                false);
    }

    private Definition define(String sql) {
        Definition definition = Definition.parse(sql, Limits.STANDARD);
        definitions.put(definition.name(), definition);
        return definition;
    }

    private RulePlanner.Checked check(String sql) {
        return RulePlanner.endpointOf(define(sql), setting(), stubs.connectors());
    }

    private static Rule rule(String sql, String action, String options) {
        return Rule.parse(
                ("{'id': 'r', 'sql': '" + sql + "', 'actions': [" + action + "], 'options': " + options + "}")
                        .replace('\'', '"'),
                Limits.STANDARD);
    }

    private Plan plan(String sql, String action, String options) {
        return RulePlanner.plan(rule(sql, action, options), setting(), stubs.connectors());
    }

    private Scan scan(String sql, String options) {
        return (Scan) plan(sql, "{'log': {}}", options).steps().get(0).operation();
    }

    private static Endpoint sink(Plan plan) {
        return ((Operation.Write) plan.steps().get(plan.steps().size() - 1).operation()).sink();
    }

    @Test
    void aConfKeyLiesOverTheDefaultSetAndUnderTheDefinition() {
        RulePlanner.Checked checked =
                check("CREATE STREAM s () WITH (DATASOURCE='t', CONF_KEY='plant', KEY='id', SHARED='true')");
        assertThat(checked.endpoint().properties())
                .isEqualTo(Map.of("DATASOURCE", "t", "SERVER", "tcp://a", "QOS", "2", "TIMEOUT", "1500ms"));
        assertThat(checked.warnings())
                .containsExactly(
                        "mqtt CONF_KEY plant: The property colour is not supported, and has no effect.",
                        "stream s: KEY has no effect on a stream.");
        assertThat(check("CREATE STREAM s () WITH (CONF_KEY='plant', QOS='0')")
                        .endpoint()
                        .property("QOS"))
                .contains("0");
        assertThat(stubs.opened).isEmpty();
    }

    @Test
    void aWrongDefinitionIsRefused() {
        assertThatThrownBy(() -> check("CREATE STREAM s () WITH (CONF_KEY='plan')"))
                .hasMessageContaining("There is no CONF_KEY 'plan' for mqtt sources. Did you mean 'plant'?");
        assertThatThrownBy(() -> check("CREATE STREAM s () WITH (TYPE='edgex')"))
                .hasMessageContaining("stream s:1:31");
        assertThatThrownBy(() -> check("CREATE STREAM s () WITH (SEVER='x')"))
                .hasMessageContaining("Did you mean 'SERVER'?");
        assertThatThrownBy(() -> check("CREATE STREAM s (a BIGINT DEFAULT 'x') WITH ()"))
                .hasMessageContaining("The DEFAULT of 'a' is wrong");
    }

    @Test
    void aFilesPathIsItsFolder() {
        assertThat(check("CREATE TABLE t () WITH (DATASOURCE='a.json', CONF_KEY='logs')")
                        .endpoint()
                        .properties())
                .isEqualTo(Map.of("DATASOURCE", "in/a.json"));
    }

    @Test
    void aScanTableOnALiveSourceKeepsItsLastRow() {
        define("CREATE STREAM s () WITH ()");
        define("CREATE TABLE scan () WITH (TYPE='mqtt', KEY='id')");
        define("CREATE TABLE lookup () WITH (TYPE='mqtt', KEY='id', KIND='lookup')");
        Plan scan = plan("SELECT * FROM s CROSS JOIN scan", "{'log': {}}", "{}");
        assertThat(scan.steps())
                .map(Step::operation)
                .contains(new Operation.LastRows(1, true))
                .noneMatch(Operation.Newest.class::isInstance);
        assertThat(scan.warnings()).singleElement().asString().contains("KEY has no effect on a scan table");
        assertThat(plan("SELECT * FROM s JOIN lookup ON s.id = lookup.id", "{'log': {}}", "{}")
                        .steps())
                .map(Step::operation)
                .anyMatch(Operation.Newest.class::isInstance)
                .noneMatch(Operation.LastRows.class::isInstance);
    }

    @Test
    void aFileTableIsRefreshedAtItsInterval() {
        define("CREATE STREAM s () WITH ()");
        define("CREATE TABLE once () WITH (INTERVAL='0')");
        define("CREATE TABLE often () WITH (INTERVAL='2000')");
        assertThat(plan("SELECT * FROM s CROSS JOIN once CROSS JOIN often", "{'log': {}}", "{}")
                        .steps())
                .map(Step::operation)
                .filteredOn(Scan.class::isInstance)
                .map(scan -> ((Scan) scan).refreshNanos())
                .containsExactly(Times.END, Times.END, 2_000_000_000L);
    }

    @Test
    void eventTimeIsUsedOnlyWhenTheRuleAsksForIt() {
        define("CREATE STREAM live () WITH (TIMESTAMP='ts')");
        define("CREATE STREAM own () WITH (TIMESTAMP='ts', WATERMARK='1ms')");
        define("CREATE STREAM finite () WITH (TYPE='file', TIMESTAMP='ts')");
        define("CREATE STREAM bare () WITH ()");
        String eventTime = "{'isEventTime': true, 'lateTolerance': 20}";
        assertThat(scan("SELECT * FROM live", eventTime).time().waitNanos()).isEqualTo(20_000_000);
        assertThat(scan("SELECT * FROM own", eventTime).time().waitNanos()).isEqualTo(1_000_000);
        assertThat(scan("SELECT * FROM finite", eventTime).time().waitNanos()).isEqualTo(Times.END);
        assertThat(scan("SELECT * FROM finite", "{}")).matches(scan -> scan.live() && scan.time() == null);
        assertThatThrownBy(() -> scan("SELECT * FROM bare", eventTime)).hasMessageContaining("'bare' has no TIMESTAMP");
    }

    @Test
    void anActionsPropertiesBecomeText() {
        define("CREATE STREAM s () WITH ()");
        Plan plan = plan(
                "SELECT * FROM s",
                "{'log': {}}, {'rest': {'sendSingle': true, 'timeout': 250, 'headers': {'k': '${env:SECRET}'}, 'dataTemplate': '${{.price}}', 'enableCache': true}}",
                "{}");
        assertThat(sink(plan))
                .isEqualTo(new Endpoint(
                        "rest_1",
                        "rest",
                        Map.of(
                                "SENDSINGLE",
                                "true",
                                "TIMEOUT",
                                "250ms",
                                "HEADERS",
                                "{\"k\":\"a\\\"b\"}",
                                "DATATEMPLATE",
                                "${{.price}}",
                                "METHOD",
                                "GET"),
                        Path.of("")));
        assertThat(plan.warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning)
                                .startsWith("rule r, action rest_1: The property enableCache is not supported"),
                        warning -> assertThat(warning).contains("GET, which sends no rows"));
        assertThatThrownBy(() -> plan("SELECT * FROM s", "{'rest': {'connectionSelector': 'c'}}", "{}"))
                .hasMessageContaining("connectionSelector is not supported");
    }

    @Test
    void aSettingInsideAQueryIsRefusedInJsonToo() {
        define("CREATE STREAM s () WITH ()");
        String action = "{'log': {'query': 'id = ${env:ID}'}}";
        environment = name -> "7";
        assertThatThrownBy(() -> plan("SELECT * FROM s", action, "{}")).hasMessageContaining("A setting inside QUERY");
        environment = null;
        assertThat(sink(plan("SELECT * FROM s", action, "{}")).property("QUERY"))
                .contains("id = ${env:ID}");
    }

    @Test
    void withoutAnEnvironmentNothingIsFilledIn() {
        environment = null;
        assertThat(check("CREATE STREAM s () WITH (DATASOURCE='${env:SECRET}/${x}')")
                        .endpoint()
                        .property("DATASOURCE"))
                .contains("${env:SECRET}/${x}");
        Plan plan = plan("SELECT ${env:SECRET} AS v FROM s", "{'log': {'dataTemplate': '${env:SECRET}'}}", "{}");
        assertThat(sink(plan).property("DATATEMPLATE")).contains("${env:SECRET}");
        assertThat(plan.toString()).contains("Literal[value=${env:SECRET}]");
    }

    @Test
    void metadataIsReadOnlyWhereItIsUsed() {
        define("CREATE STREAM s () WITH ()");
        assertThat(scan("SELECT * FROM s", "{}").fields()).isEmpty();
        assertThat(scan("SELECT mqtt(messageid), meta(s.messageId) FROM s", "{}")
                        .fields())
                .containsExactly(new Scan.Field("messageId", null, true, List.of()));
        assertThat(scan("SELECT * FROM s", "{'sendMetaToSink': true}").fields())
                .map(Scan.Field::name)
                .containsExactly("topic", "messageId");
        assertThatThrownBy(() -> scan("SELECT meta(file) FROM s", "{}"))
                .hasMessageContaining("Use one of: source, topic, messageId.");
    }

    @Test
    void sourcesAreFoundByParsingAlone() {
        Rule rule = rule(
                "SELECT * FROM b JOIN (SELECT * FROM a UNION ALL SELECT * FROM b) AS u ON true LEFT JOIN t ON true",
                "{'log': {}}",
                "{}");
        assertThat(RulePlanner.sourcesOf(rule, Limits.STANDARD)).containsExactly("b", "a", "t");
        define("CREATE STREAM demo () WITH ()");
        assertThatThrownBy(() -> scan("SELECT * FROM dema", "{}")).hasMessageContaining("Did you mean 'demo'?");
        assertThatThrownBy(() -> scan("SELECT * FROM demo; SELECT * FROM demo", "{}"))
                .hasMessageContaining("must be one SELECT");
    }
}
