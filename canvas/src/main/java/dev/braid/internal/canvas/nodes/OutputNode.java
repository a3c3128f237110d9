package dev.braid.internal.canvas.nodes;

import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Flow;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.sql.parse.SqlText;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes its input to a sink. */
public final class OutputNode {
    private static final long ROLLING_BYTES = 1_000_000_000;

    private OutputNode() {}

    public static void compile(Draft draft) {
        Flow input = draft.input();
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put(
                "TYPE",
                draft.settings().choice("connector", "file", "mqtt", "rest", "kafka", "jdbc", "memory", "log", "nop"));
        draft.settings().properties().forEach(properties::putIfAbsent);
        // A feed's job is started again with its server, and a file that rolls is never emptied.
        if (input.live() && properties.getOrDefault("PATH", "").matches("(?i).*\\.(csv|tsv|jsonl?|ndjson)(\\.gz)?")) {
            properties.putIfAbsent("ROLLINGSIZE", String.valueOf(ROLLING_BYTES));
        } else if (input.live() && properties.containsKey("PATH")) {
            draft.warn(
                    "properties.PATH",
                    "This file is written only when the job ends, and replaced whenever it starts again. For a feed,"
                            + " CSV or JSON Lines keeps everything.");
        }
        String sink = SqlText.name(draft.name);
        draft.statements.add(
                new Statement().add("CREATE SINK " + sink + " ").add(Properties.withList(draft, properties)));
        draft.statements.add(new Statement().add("INSERT INTO " + sink + " ").add(input.selectAll()));
    }
}
