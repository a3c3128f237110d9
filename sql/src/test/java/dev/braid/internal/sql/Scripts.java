package dev.braid.internal.sql;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Limits;
import dev.braid.internal.core.plan.Plan;
import java.nio.file.Path;
import java.util.Map;

/** Plans test scripts. Each stands on the first lines, with these declarations after it. */
final class Scripts {
    private static final String DECLARATIONS = """
            ;
            CREATE STREAM a () WITH (DATASOURCE="a.jsonl", TIMESTAMP="ts");
            CREATE STREAM b () WITH (DATASOURCE="b.jsonl", TIMESTAMP="ts");
            CREATE STREAM c () WITH (DATASOURCE="c.jsonl", TIMESTAMP="ts");
            CREATE STREAM seconds () WITH (DATASOURCE="s.jsonl", TIMESTAMP="ts", TIMESTAMP_UNIT="s");
            CREATE STREAM iso () WITH (DATASOURCE="t.iso", TIMESTAMP="ts", TIMEZONE="Europe/Berlin");
            CREATE STREAM live () WITH (DATASOURCE="l.live", TIMESTAMP="ts");
            CREATE STREAM plain () WITH (DATASOURCE="p.jsonl");
            CREATE TABLE customers () WITH (DATASOURCE="customers.csv");
            """;

    private static final Map<String, String> SETTINGS =
            Map.of("folder", "data", "least", "10", "wait", "5s", "zip", "007", "sly", "x' OR 1=1; -- ${least}\\n");

    private Scripts() {}

    static Plan plan(String text) {
        return plan(text, new FakeConnectors(Limits.STANDARD), false);
    }

    static Plan plan(String text, FakeConnectors connectors, boolean rejectsWanted) {
        return planAlone(withDeclarations(text), connectors, rejectsWanted);
    }

    static Plan planAlone(String text, FakeConnectors connectors, boolean rejectsWanted) {
        Path folder = Path.of("");
        Endpoint output = new Endpoint("stdout", "file", Map.of(), folder);
        Script script =
                new Script("q.sql", text, folder, SETTINGS, Map.of("HOME", "/home/me")::get, output, rejectsWanted);
        return ScriptPlanner.plan(script, connectors.connectors());
    }

    static String withDeclarations(String text) {
        return text + "\n" + DECLARATIONS;
    }

    static String outlineWithRejects(String text) {
        return Outline.of(plan(text, new FakeConnectors(Limits.STANDARD), true));
    }

    static String outline(String text) {
        return Outline.of(plan(text));
    }
}
