package dev.braid.internal.server;

import static dev.braid.internal.server.Sketch.at;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each type of node gives, and says when it is wrong. */
class CanvasNodesIT extends WithServer {
    private static final String ON_CUSTOMER = "'fields': [{'left': 'customer', 'right': 'id'}]";
    private static final String KEYS = "'inputs': {'in': {'key': ['ref']}, 'in_2': {'key': ['id']}}, ";

    private Sketch sketch;

    @BeforeEach
    void startTheServer() {
        sketch = new Sketch(server.start());
    }

    @Test
    void eachJoinTypeKeepsItsSidesAndCountsItsRecords() {
        orders();

        assertThat(join(ON_CUSTOMER).preview().rows("j", ""))
                .containsExactly("order,customer,id,name", "1,7,7,Ann", "2,9,,");
        assertThat(at(sketch.status(), "nodes.j.inputs.left")).isEqualTo(Map.of("matched", 1L, "unmatched", 1L));
        assertThat(at(sketch.get("/misses?node=j&port=left&outcome=unmatched"), "records.0.record"))
                .isEqualTo("{\"order\":2,\"customer\":9}");
        assertThat(join(ON_CUSTOMER + ", 'joinType': 'inner'").preview().rows("j", ""))
                .hasSize(2);
        assertThat(join(ON_CUSTOMER + ", 'joinType': 'right', 'outputFields': [{'side': 'right', 'field': 'name',"
                                + " 'name': 'who'}, {'side': 'left', 'field': 'order', 'name': 'order'}]")
                        .preview()
                        .rows("j", ""))
                .containsExactly("who,order", "Ann,1", "Bo,");
    }

    @Test
    void aRecordThatFailsInASplitIsCountedOnce() {
        sketch.file("a.csv", "streaming", "t,n", "x,5", "y,", "2,5", "0,5", "0,0", "0,")
                .node(
                        "s",
                        "split",
                        "'branches': [{'id': 'b', 'name': 'b', 'condition': 'CAST(t AS BIGINT) > 1'},"
                                + " {'id': 'c', 'name': 'c', 'condition': 'n > 1'}]")
                .edge("a", "s")
                .preview();

        assertThat(at(sketch.status(), "nodes.s.outputs")).isEqualTo(Map.of("b", 1L, "c", 1L, "other", 2L));
        assertThat(at(sketch.status(), "nodes.s.inputs.in")).isEqualTo(Map.of("failed", 2L));
        assertThat(sketch.get("/misses?node=s&port=in&outcome=failed")).containsEntry("total", 2L);
    }

    @Test
    void aJoinSuggestsItsKeyAndDoubtsAnUnrelatedOne() {
        orders();

        assertThat(join("").remarks("j", "problems")).containsExactly("fields: Add a pair of join fields.");
        assertThat(sketch.check("j.join.suggestions.0.left")).isEqualTo("customer");
        assertThat(join("'fields': [{'left': 'order', 'right': 'name'}]").remarks("j", "warnings"))
                .singleElement()
                .asString()
                .contains("fields.0.right", "unlike types", "no value in common");
    }

    @Test
    void aNameThatTheCriteriaEquateIsListedOnce() {
        sketch.file("a.csv", "streaming", "k", "1")
                .file("b.csv", "batch", "k", "1")
                .edge("a", "j.left")
                .edge("b", "j.right");

        assertThat((List<?>) join("'criteria': 'a.k = b.k'").check("j.outputs.out.fields"))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"uploads/a.csv, also", "uploads/a.csv/out.jsonl, not a folder"})
    void anOutputThatCannotBeWrittenIsRefusedAtItsPath(String path, String words) {
        sketch.file("a.csv", "streaming", "k", "1")
                .node("s", "source", "'connector': 'memory', 'properties': {'DATASOURCE': 't'}")
                .node("o", "output", "'properties': {'PATH': '" + path + "'}")
                .edge("s", "o");

        assertThat(sketch.remarks("o", "problems"))
                .singleElement()
                .asString()
                .startsWith("properties.PATH: ")
                .contains(words);
    }

    @Test
    void aBatchOnTheLeftIsRefusedAtItsPort() {
        sketch.file("a.csv", "batch", "k", "1").file("b.csv", "batch", "k", "1");

        assertThat(join("'fields': [{'left': 'k', 'right': 'k'}]")
                        .edge("a", "j.left")
                        .edge("b", "j.right")
                        .remarks("j", "problems"))
                .singleElement()
                .asString()
                .startsWith("ports.left: The left input must be streaming");
    }

    @Test
    void aTypedExpressionIsMarkedInPlaceAndCannotLeaveIt() {
        sketch.file("a.csv", "streaming", "amount", "1").edge("a", "f");

        assertThat(sketch.node("f", "filter", "'condition': '1 < amont'").check("f.problems.0"))
                .satisfies(problem -> assertThat(at(problem, "offset")).isEqualTo(4L))
                .satisfies(
                        problem -> assertThat(at(problem, "message")).asString().contains("'amount'"));
        assertThat(sketch.node("f", "filter", "'condition': 'true; SELECT * FROM a'")
                        .check("f.ready"))
                .isEqualTo(false);
        assertThat(sketch.node("f", "sql", "'query': 'SELECT * FROM a; SELECT * FROM a'")
                        .check("f.ready"))
                .isEqualTo(false);
        assertThat(sketch.node("f", "filter", "'condition': 'amount = 1 -- one'")
                        .preview()
                        .rows("f", ""))
                .hasSize(2);
    }

    @Test
    void aMissByTimeIsExplainedAndItsFixMatchesWhatItPromised() {
        sensors();
        join(watermarks(0, 0) + ", 'criteria': 't.ts - h.ts BETWEEN 0 AND 10'").preview();

        Object why = sketch.get("/why?node=j&port=left&position=uploads/t.csv:3");

        assertThat(at(why, "cause")).isEqualTo("time_bound");
        assertThat(at(why, "candidates.0.offsetMillis")).isEqualTo(2L);
        assertThat(at(why, "candidates.0.record")).isEqualTo("{\"ts\":1700000000102,\"h\":6}");
        assertThat(at(why, "fix.text")).asString().contains("all 2 t records");
        join(watermarks(0, 0) + ", 'criteria': '" + at(why, "fix.settings.criteria") + "'")
                .preview();
        assertThat(at(sketch.status(), "nodes.j.inputs.left")).isEqualTo(Map.of("matched", 2L));
    }

    @Test
    void keysThatDifferInSpellingAreFixedByALoosePair() {
        sketch.file("a.csv", "streaming", "k", "ab")
                .file("b.csv", "batch", "k", "AB")
                .edge("a", "j.left")
                .edge("b", "j.right");
        join("'fields': [{'left': 'k', 'right': 'k'}]").preview();

        assertThat(at(sketch.get("/why?node=j&port=left&position=uploads/a.csv:2"), "fix.settings.fields.0.loose"))
                .isEqualTo(true);
        assertThat(join("'fields': [{'left': 'k', 'right': 'k', 'loose': true}]")
                        .preview()
                        .rows("j", ""))
                .containsExactly("k,b_k", "ab,AB");
    }

    @ParameterizedTest
    @CsvSource({"within, 1s, 4", "window, 50ms, 2", "asof, '', 2", "nearest, 1s, 2"})
    void everyTimeMatchingRuns(String kind, String duration, long rows) {
        sensors();

        join(watermarks(0, 0) + ", 'timeMatching': {'kind': '" + kind + "', 'duration': '" + duration + "'}")
                .preview();

        assertThat(at(sketch.status(), "nodes.j.outputs.out")).isEqualTo(rows);
    }

    @Test
    void twoWatermarksPresetTheTimeMatchingUnlessTheCriteriaBoundIt() {
        sensors();

        assertThat(join(watermarks(2, 5) + ", 'criteria': 't < h'").check("j.join.timeMatching"))
                .isEqualTo(Map.of("kind", "within", "duration", "5s"));
        assertThat(server.get("/canvases/" + sketch.id + "/sql").text())
                .contains("TIMESTAMP='ts', WATERMARK='2s', LATE='reject'", "WITHIN 5s");
        assertThat(join(watermarks(2, 5) + ", 'criteria': 'abs(t.ts - h.ts) < 1s'")
                        .check("j.join.preset"))
                .isEqualTo(false);
    }

    @Test
    void aWatermarkThatCannotBeSetIsRefusedAtItsField() {
        sensors();
        join(watermarks(2, 2));

        assertThat(sketch.node("k", "join", watermarks(3, 2))
                        .edge("t", "k.left")
                        .edge("h", "k.right")
                        .remarks("k", "problems"))
                .singleElement()
                .asString()
                .contains("watermarks.left.seconds", "'j' already gives");
        assertThat(sketch.node("c", "calculate", "'fields': [{'name': 'ts', 'expression': 'ts + 1'}]")
                        .node("m", "join", watermarks(2, 2))
                        .edge("t", "c")
                        .edge("c", "m.left")
                        .remarks("m", "problems"))
                .anyMatch(problem -> problem.startsWith("watermarks.left.field: ts is computed"));
        assertThat(join("'watermarks': {'left': {'field': 'ts'}}").remarks("j", "problems"))
                .contains("watermarks.left.seconds: A time field needs a threshold.");
    }

    @Test
    void aMergeMarksDuplicatesAndMissingAndDifferingCells() {
        sketch.file("a.csv", "batch", "ref,paid", "1,5", "2,5", "3,5")
                .file("b.csv", "streaming", "id,due", "1,6", "2,5", "2,5")
                .edge("a", "m.in")
                .edge("b", "m.in_2")
                .node(
                        "m",
                        "merge",
                        KEYS + "'allAttributes': true, 'compare': [{'fields': {'in': 'paid', 'in_2': 'due'}}]");

        List<String> rows = sketch.preview().rows("m", "&sort=_key");

        assertThat(rows.get(0))
                .isEqualTo("_key,paid,due,in_Count,in_HasData,in_2_Count,in_2_HasData,gridRowColor,_diff,_status");
        assertThat(((List<?>) sketch.check("m.outputs.out.fields"))
                        .stream().map(field -> at(field, "name").toString()))
                .containsExactly(rows.get(0).split(",", -1));
        assertThat(at(sketch.get("/rows?node=m&port=out&status=mismatch"), "rows.0.differing"))
                .isEqualTo(List.of(1L, 2L));
        assertThat(at(sketch.get("/rows?node=m&port=out&status=missing"), "rows.0.missing"))
                .isEqualTo(List.of(2L));
        assertThat(sketch.rows("m", "&status=duplicate").get(1)).contains("red");
        assertThat(sketch.node(
                                "m",
                                "merge",
                                KEYS + "'attributes': [{'name': 'key', 'expression': '_key'},"
                                        + " {'name': 'owed', 'input': 'in_2', 'field': 'due'}]")
                        .preview()
                        .rows("m", "&sort=key&descending=true"))
                .containsExactly("key,owed", "3,", "2,5", "1,6");
    }

    @Test
    void aMergeWithoutTheSummaryIsMarkedAllTheSame() {
        sketch.file("a.csv", "batch", "ref,paid", "1,5", "2,5", "3,5")
                .file("b.csv", "streaming", "id,due", "1,6", "2,5", "2,5")
                .edge("a", "m.in")
                .edge("b", "m.in_2")
                .node(
                        "m",
                        "merge",
                        KEYS + "'compare': [{'fields': {'in': 'paid', 'in_2': 'due'}}], 'attributes': [{'name': 'key',"
                                + " 'expression': '_key'}, {'name': 'owed', 'input': 'in_2', 'field': 'due'}]")
                .node("f", "filter", "'condition': 'owed > 5'")
                .edge("m", "f")
                .preview();

        assertThat(sketch.rows("m", "&status=duplicate")).containsExactly("key,owed", "2,5");
        assertThat(sketch.rows("m", "&search=duplicate")).containsExactly("key,owed");
        assertThat(sketch.rows("f", "")).containsExactly("key,owed", "1,6");
        assertThat(at(sketch.get("/rows?node=m&port=out&status=missing"), "rows.0.missing"))
                .isEqualTo(List.of(1L));
        assertThat(at(sketch.get("/rows?node=m&port=out&status=mismatch"), "rows.0.differing"))
                .isEqualTo(List.of(1L));
    }

    @Test
    void aSplitGivesEachRecordToItsFirstBranchAndANullToTheRest() {
        sketch.file("a.csv", "batch", "n,v", "1,5", "2,50", "3,")
                .node(
                        "s",
                        "split",
                        "'branches': [{'id': 'x', 'name': 'big', 'condition': 'v > 10'},"
                                + " {'id': 'y', 'name': 'any', 'condition': 'v > 0'}]")
                .edge("a", "s")
                .preview();

        assertThat(sketch.rows("s", "&port=x")).containsExactly("n,v", "2,50");
        assertThat(sketch.rows("s", "&port=y")).containsExactly("n,v", "1,5");
        assertThat(sketch.rows("s", "&port=other")).containsExactly("n,v", "3,");
    }

    @Test
    void theOtherNodesChain() {
        sketch.file("a.jsonl", "streaming", "{\"k\":1,\"ts\":2000}", "{\"k\":1,\"ts\":2500}", "{\"k\":2,\"ts\":9000}")
                .node(
                        "a",
                        "source",
                        "'mode': 'streaming', 'properties': {'DATASOURCE': 'uploads/a.jsonl', 'TIMESTAMP': 'ts'}")
                .node("u", "union", "'ordered': true")
                .node("d", "deduplicate", "'key': ['k', 'ts']")
                .node(
                        "w",
                        "window",
                        "'size': '5s', 'groupBy': ['k'], 'aggregates': [{'name': 'n', 'expression': 'count(*)'}]")
                .node("q", "sql", "'query': 'SELECT window_end, n FROM w WHERE k = 1;'")
                .edge("a", "u.in")
                .edge("a", "u.in_2")
                .edge("u", "d")
                .edge("d", "w")
                .edge("w", "q");

        assertThat(sketch.preview().rows("q", "")).containsExactly("window_end,n", "1970-01-01T00:00:05Z,2");
        assertThat(at(sketch.status(), "nodes.d.inputs.in.duplicate")).isEqualTo(3L);
        assertThat(sketch.check("q.outputs.out.fields.1.name")).isEqualTo("n");
    }

    @Test
    void aLoopAndAWrongKindOfSettingAreProblemsOfTheirNodes() {
        sketch.node("f", "filter", "'condition': 'true'")
                .node("g", "filter", "'condition': []")
                .edge("f", "g")
                .edge("g", "f");

        assertThat(sketch.remarks("g", "problems"))
                .contains(
                        "ports.in: This connection makes a loop. Remove it.", "condition: 'condition' must be a text.");
        assertThat(sketch.check("f.ready")).isEqualTo(false);
    }

    private void orders() {
        sketch.file("orders.csv", "streaming", "order,customer", "1,7", "2,9")
                .file("customers.csv", "batch", "id,name", "7,Ann", "8,Bo")
                .edge("orders", "j.left")
                .edge("customers", "j.right");
    }

    private void sensors() {
        sketch.file("t.csv", "streaming", "ts,t", "1700000000005,1", "1700000000100,2")
                .file("h.csv", "streaming", "ts,h", "1700000000000,5", "1700000000102,6")
                .edge("t", "j.left")
                .edge("h", "j.right");
    }

    private Sketch join(String settings) {
        return sketch.node("j", "join", settings);
    }

    private static String watermarks(int left, int right) {
        return "'watermarks': {'left': {'field': 'ts', 'seconds': %d}, 'right': {'field': 'ts', 'seconds': %d}}"
                .formatted(left, right);
    }
}
