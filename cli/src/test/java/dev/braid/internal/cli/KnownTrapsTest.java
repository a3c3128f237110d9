package dev.braid.internal.cli;

import static dev.braid.internal.cli.Serving.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.braid.internal.core.value.JsonWriter;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * One test for each of the differences that docs/ekuiper.md numbers B1 to B17, through the command. In JSON, single quotes
 * stand for double ones, and backticks for escaped double ones.
 */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KnownTrapsTest {
    private static final String LOG = "'actions': [{'log': {}}]";
    private static final String IN_EVENT_TIME = LOG + ", 'options': {'isEventTime': true, 'lateTolerance': 0}";
    private static final String WINDOW = " GROUP BY TumblingWindow(ms, 10)";

    private final StringJoiner streams = new StringJoiner(", ");
    private final StringJoiner tables = new StringJoiner(", ");

    @TempDir
    Path folder;

    private Run last;

    @Test
    void b01TheEndOfInputClosesWindowsAndReleasesHeldRecords() throws IOException {
        file("s", "{'ts':1}", "{'ts':11}", "{'ts':12}");

        assertThat(inEventTime("SELECT count(*) FROM s" + WINDOW)).containsExactly("[{'count':1}]", "[{'count':2}]");
        assertThat(inEventTime("SELECT ts FROM s")).containsExactly("[{'ts':1}]", "[{'ts':11}]", "[{'ts':12}]");
    }

    @Test
    void b02LateRecordsAreCountedAndNoIdleOrFinishedStreamStallsARule() throws IOException {
        stream("busy", "TYPE=`httppush`, DATASOURCE=`/busy`, TIMESTAMP=`ts`");
        stream("idle", "TYPE=`httppush`, DATASOURCE=`/idle`, TIMESTAMP=`ts`, IDLE=`1s`");
        file("finished", "{'ts':1}");
        String sql = "SELECT busy.n FROM busy LEFT JOIN idle ON busy.n = idle.n"
                + " LEFT JOIN finished ON busy.n = finished.n";

        try (Serving server = serve(rule("r", sql + WINDOW, IN_EVENT_TIME))) {
            server.push("/busy", json("[{'n':1,'ts':100},{'n':2,'ts':200},{'n':3,'ts':5}]"));
            server.awaitRead("r", "busy", 3);
            // Silence counts from when the rule last looked, so the clock must go on moving.
            Serving.await(() -> {
                server.clock.setPastStart(server.clock.millis() - SetClock.START + 100);
                return !server.logged("r").isEmpty();
            });

            assertThat(server.logged("r")).containsExactly(json("[{'n':1}]"));
            assertThat(server.ask("GET", "/rules/r/tally", "")).contains(json("'late':1"));
            assertThat(server.ask("GET", "/rules/r/rejects", "")).contains(json("'late'"), json("'busy:1.3'"));
        }
    }

    @Test
    void b03AFullBufferSlowsItsWriterAndLosesNothing() throws IOException {
        String padding = "x".repeat(200);
        int count = 20_000;
        file("s", numbered(count, "{'n':%d,'padding':'" + padding + "'}"));
        stream("m", "TYPE=`memory`, DATASOURCE=`m`");

        List<String> rows = run(
                rule("writer", "SELECT * FROM s", "'actions': [{'memory': {'topic': 'm', 'bufferLength': 1}}]"),
                rule("reader", "SELECT n FROM m", LOG + ", 'options': {'bufferLength': 1}"));

        assertThat(rows).isEqualTo(List.of(numbered(count, "[{'n':%d}]")));
    }

    @Test
    void b04AJoinsSidesAreThoseOfFromWhateverOnNames() throws IOException {
        file("l", "{'ts':1,'k':1,'a':1}");
        file("r", "{'ts':2,'k':2,'b':2}");

        assertThat(inEventTime("SELECT a, b FROM l LEFT JOIN r ON r.k = l.k" + WINDOW))
                .containsExactly("[{'a':1}]");
        assertThat(inEventTime("SELECT a, b FROM l INNER JOIN r ON l.k = 1" + WINDOW))
                .containsExactly("[{'a':1,'b':2}]");
    }

    @Test
    void b05StreamAliasesWork() throws IOException {
        file("l", "{'ts':1,'k':1,'a':1}");
        file("r", "{'ts':2,'k':1,'b':2}");

        assertThat(inEventTime("SELECT x.a, y.b FROM l AS x INNER JOIN r AS y ON x.k = y.k" + WINDOW))
                .containsExactly("[{'a':1,'b':2}]");
    }

    @Test
    void b06ABadValueCostsOnlyItsOwnRecord() throws IOException {
        file("l", "{'ts':1,'k':7,'name':'ab','d':1}", "{'ts':2,'k':8,'d':0}");
        file("r", "{'ts':3,'k':'7'}", "{'ts':4,'k':8}");

        assertThat(inEventTime("SELECT l.k FROM l INNER JOIN r ON l.k = r.k" + WINDOW))
                .containsExactly("[{'k':7},{'k':8}]");
        assertThat(inEventTime("SELECT k FROM l WHERE name LIKE `a%`" + WINDOW)).containsExactly("[{'k':7}]");
        assertThat(inEventTime("SELECT k / d AS q FROM l" + WINDOW)).containsExactly("[{'q':7}]");
        assertThat(last.errors()).contains("1 failed", "l.jsonl:2");
    }

    @Test
    void b07TheFirstRecordAfterAGapIsInAllItsHoppingWindows() throws IOException {
        file("s", "{'ts':1001}", "{'ts':1101}", "{'ts':1106}");

        assertThat(inEventTime("SELECT ts FROM s GROUP BY HoppingWindow(ms, 10, 5)"))
                .containsExactly(
                        "[{'ts':1001}]",
                        "[{'ts':1001}]",
                        "[{'ts':1101}]",
                        "[{'ts':1101},{'ts':1106}]",
                        "[{'ts':1106}]");
    }

    @Test
    void b08EveryWindowReportsItsOwnBounds() throws IOException {
        file("s", "{'ts':1007}");
        String bounds = "SELECT window_start() AS a, window_end() AS z FROM s GROUP BY ";

        assertThat(inEventTime(bounds + "TumblingWindow(ms, 10)")).containsExactly("[{'a':1000,'z':1010}]");
        assertThat(inEventTime(bounds + "HoppingWindow(ms, 30, 10)"))
                .containsExactly("[{'a':980,'z':1010}]", "[{'a':990,'z':1020}]", "[{'a':1000,'z':1030}]");
        assertThat(inEventTime(bounds + "SlidingWindow(ms, 10, 5)")).containsExactly("[{'a':997,'z':1012}]");
    }

    @Test
    void b09AWindowThatIsClosedLateIsNeitherMergedNorLost() {
        stream("s", "TYPE=`httppush`, DATASOURCE=`/s`");

        try (Serving server = serve(rule("r", "SELECT n FROM s GROUP BY TumblingWindow(ss, 1)", LOG))) {
            server.push("/s", json("{'n':1}"));
            server.awaitRead("r", "s", 1);
            server.clock.setPastStart(1300);
            server.push("/s", json("{'n':2}"));
            server.awaitRead("r", "s", 2);
            server.clock.setPastStart(3900);

            assertThat(server.awaitLogged("r", 3)).containsExactly(json("[{'n':1}]"), json("[{'n':2}]"), "[]");
        }
    }

    @Test
    void b10WhereActsAfterEveryJoinAndOnOnlyChoosesPartners() throws IOException {
        file("l", "{'ts':1,'k':1}", "{'ts':2,'k':2}");
        file("r", "{'ts':3,'k':1,'v':5}", "{'ts':4,'k':2,'v':9}");
        file("third", "{'ts':5,'k':1,'w':1}", "{'ts':6,'k':2,'w':2}");
        table("t", ", KIND=`lookup`, KEY=`k`", "{'k':1,'v':5}", "{'k':2,'v':9}");

        assertThat(inArrivalTime("SELECT l.k, v FROM l LEFT JOIN r ON l.k = r.k WHERE r.v > 6 GROUP BY CountWindow(4)"))
                .containsExactly("[{'k':2,'v':9}]");
        assertThat(inEventTime("SELECT v, w FROM l INNER JOIN r ON l.k = r.k INNER JOIN third ON l.k = third.k"
                        + " WHERE third.w = 2" + WINDOW))
                .containsExactly("[{'v':9,'w':2}]");
        assertThat(inArrivalTime("SELECT l.k, v FROM l LEFT JOIN t ON t.k = l.k AND t.v > 6"))
                .containsExactly("[{'k':1}]", "[{'k':2,'v':9}]");
    }

    @Test
    void b11ATableIsLoadedWholeBeforeTheFirstRecordMeetsIt() throws IOException {
        file("s", "{'k':11999}", "{'k':0}");
        table("t", "", numbered(12_000, "{'k':%d}"));

        assertThat(inArrivalTime("SELECT t.k FROM s INNER JOIN t ON s.k = t.k"))
                .containsExactly("[{'k':11999}]", "[{'k':0}]");
    }

    @Test
    void b12NumbersKeepTheirDigitsAndAnEmptyWindowCountsNone() throws IOException {
        file("s", "{'id':9007199254740993,'ts':1700000000000,'n':1}", "{'id':1,'ts':2,'n':2}");
        streams.add("'typed': 'CREATE STREAM typed (n BIGINT) WITH (TYPE=`file`, DATASOURCE=`s.jsonl`)'");
        stream("live", "TYPE=`httppush`, DATASOURCE=`/live`");
        String template = "'actions': [{'log': {'sendSingle': true, 'dataTemplate': '{{.id}} {{.ts}}'}}]";

        assertThat(run(rule("r", "SELECT * FROM s", template)))
                .containsExactly("9007199254740993 1700000000000", "1 2");
        assertThat(inArrivalTime("SELECT avg(n) FROM typed GROUP BY CountWindow(2)"))
                .containsExactly("[{'avg':1.5}]");
        try (Serving server = serve(rule("r", "SELECT count(*) FROM live GROUP BY TumblingWindow(ss, 1)", LOG))) {
            Serving.await(() -> {
                server.clock.setPastStart(server.clock.millis() - SetClock.START + 100);
                return !server.logged("r").isEmpty();
            });
            assertThat(server.logged("r")).startsWith(json("[{'count':0}]"));
        }
    }

    @Test
    void b13GroupsComeInTheOrderOfTheirFirstRecordsAndKeysDoNotRunTogether() throws IOException {
        file("s", "{'ts':1,'x':'z','y':''}", "{'ts':2,'x':'a','y':'bc'}", "{'ts':3,'x':'ab','y':'c'}");

        assertThat(inEventTime("SELECT x, count(*) AS n FROM s" + WINDOW + ", x, y"))
                .containsExactly("[{'n':1,'x':'z'},{'n':1,'x':'a'},{'n':1,'x':'ab'}]");
        assertThat(inEventTime("SELECT acc_count(ts) OVER (PARTITION BY x, y) AS n FROM s"))
                .containsExactly("[{'n':1}]", "[{'n':1}]", "[{'n':1}]");
    }

    @Test
    void b14WildcardsWorkOnJoins() throws IOException {
        file("l", "{'ts':1,'a':1}");
        file("r", "{'ts':2,'b':2}");

        assertThat(inEventTime("SELECT * EXCEPT(ts) FROM l CROSS JOIN r" + WINDOW))
                .containsExactly("[{'a':1,'b':2}]");
        assertThat(inEventTime("SELECT l.* FROM l CROSS JOIN r" + WINDOW)).containsExactly("[{'a':1,'ts':1}]");
    }

    @Test
    void b15ExpressionsMeanWhatTheyDoInSql() throws IOException {
        file("s", "{'a':{'b':3},'n':5,'text':'axb'}");

        assertThat(inArrivalTime("SELECT 2 * a->b AS doubled, n BETWEEN n - 1 AND n + 1 AS inside,"
                        + " absent OR true AS either, text LIKE `a.b` AS similar FROM s"))
                .containsExactly("[{'doubled':6,'either':true,'inside':true,'similar':false}]");
    }

    @Test
    void b16AMemoryFilterMatchesWholeTopics() throws IOException {
        file("s", "{'n':1}");
        stream("m", "TYPE=`memory`, DATASOURCE=`a/+`");
        List<String> actions = Stream.of("xa/b/c", "xa/b", "a/b/c", "a/b")
                .map(topic -> "{'memory': {'topic': '" + topic + "'}}")
                .toList();

        assertThat(run(
                        rule("writer", "SELECT * FROM s", "'actions': " + actions),
                        rule("reader", "SELECT meta(topic) AS topic FROM m", LOG)))
                .containsExactly("[{'topic':'a/b'}]");
    }

    @Test
    void b17AMistakeIsRefusedAndAFileKeepsWhatItHad() throws IOException {
        file("s", "{'n':1}");
        Files.writeString(folder.resolve("out.txt"), "earlier\n");
        run(rule("r", "SELECT * FROM s", "'actions': [{'file': {'path': 'out.txt'}}]"));
        assertThat(folder.resolve("out.txt")).hasContent(json("earlier\n[{'n':1}]"));

        try (Serving server = new Serving(folder)) {
            HttpResponse<String> unknownKey = Serving.send(
                    "POST",
                    server.api.resolve("/streams"),
                    json("{'sql': 'CREATE STREAM p () WITH (TYPE=`httppush`, DATASOURCE=`/p`, CONF_KEY=`typo`)'}"));
            HttpResponse<String> badEntry = Serving.send(
                    "POST",
                    server.api.resolve("/ruleset/import"),
                    importOf(rule("good", "SELECT * FROM s", LOG), rule("bad", "SELECT * FROM nowhere", LOG)));

            assertThat(List.of(unknownKey.statusCode(), badEntry.statusCode())).containsOnly(400);
            assertThat(unknownKey.body()).contains("no CONF_KEY 'typo'");
            assertThat(badEntry.body()).contains("Rule bad");
            assertThat(List.of(server.ask("GET", "/streams", ""), server.ask("GET", "/rules", "")))
                    .containsOnly("[]");
        }
    }

    private static String[] numbered(int count, String pattern) {
        return IntStream.range(0, count).mapToObj(pattern::formatted).toArray(String[]::new);
    }

    private static String rule(String id, String sql, String rest) {
        return "'" + id + "': {'sql': '" + sql + "', " + rest + "}";
    }

    private void stream(String name, String options) {
        streams.add("'" + name + "': 'CREATE STREAM " + name + " () WITH (" + options + ")'");
    }

    private void file(String name, String... records) throws IOException {
        stream(name, write(name, records) + ", TIMESTAMP=`ts`");
    }

    private void table(String name, String options, String... records) throws IOException {
        tables.add("'" + name + "': 'CREATE TABLE " + name + " () WITH (" + write(name, records) + options + ")'");
    }

    /** Returns the options that read it. */
    private String write(String name, String... records) throws IOException {
        Files.writeString(folder.resolve(name + ".jsonl"), json(String.join("\n", records)));
        return "TYPE=`file`, DATASOURCE=`" + name + ".jsonl`";
    }

    private List<String> inEventTime(String sql) throws IOException {
        return run(rule("r", sql, IN_EVENT_TIME));
    }

    private List<String> inArrivalTime(String sql) throws IOException {
        return run(rule("r", sql, LOG));
    }

    private List<String> run(String... rules) throws IOException {
        Files.writeString(folder.resolve("rules.json"), ruleset(rules));
        last = Run.in(folder, "run", "rules.json");
        assertThat(last.status()).as(last.errors()).isZero();
        return last.output().replace('"', '\'').lines().toList();
    }

    private Serving serve(String... rules) {
        Serving server = new Serving(folder);
        server.ask("POST", "/ruleset/import", importOf(rules));
        return server;
    }

    private String importOf(String... rules) {
        return JsonWriter.toJson(Map.of("content", ruleset(rules)));
    }

    private String ruleset(String... rules) {
        return json("{'streams': {" + streams + "}, 'tables': {" + tables + "}, 'rules': {" + String.join(", ", rules)
                + "}}");
    }
}
