package dev.braid.internal.canvas.nodes;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.canvas.draft.Assembly;
import dev.braid.internal.canvas.draft.Draft;
import dev.braid.internal.canvas.draft.Remark;
import dev.braid.internal.canvas.draft.Statement;
import dev.braid.internal.sql.parse.SqlText;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code WITH} lists of sources and outputs. */
public final class Properties {
    /** What stands for a secret in a canvas that has left its server. */
    public static final String MASK = "******";

    private static final String PATH = "properties.";

    /** A property is named in capitals, and the first that an error names is the one that it is about. */
    private static final Pattern NAMED =
            Pattern.compile("\\b(?!JSON|JDBC|MQTT|HTTP|CSV|UTF|TLS|SQL)[A-Z][A-Z_]{2,}\\b");

    private Properties() {}

    static Statement withList(Draft draft, Map<String, String> properties) {
        Statement list = new Statement();
        properties.forEach((name, value) -> {
            if (value.contains(MASK)) {
                draft.problem(PATH + name, "Enter its secret again. That is not exported, or kept for another server.");
            }
        });
        properties.forEach((name, value) -> list.then(", ").add(PATH + name, SqlText.property(name, value)));
        return new Statement().add("WITH (").add(list).add(")");
    }

    /** Lays a connector's error, which has the place of the whole statement, to the property that it names. */
    public static Remark remarkOn(BraidException error, Assembly script, Draft draft) {
        Remark remark = script.remarkAt(error.place(), draft, error.advice());
        if (!remark.setting().isEmpty()) {
            return remark;
        }
        Matcher named = NAMED.matcher(error.advice());
        if (error.code() == ErrorCode.INPUT_NOT_FOUND
                && draft.settings().properties().containsKey("DATASOURCE")) {
            return new Remark(PATH + "DATASOURCE", remark.message(), -1);
        }
        if (error.code() == ErrorCode.OUTPUT_IS_INPUT) {
            return new Remark(PATH + "PATH", remark.message(), -1);
        }
        return named.find() ? new Remark(PATH + named.group(), remark.message(), -1) : remark;
    }
}
