package dev.braid.internal.sql.rule;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A rule whose JSON has been checked. Its SQL is checked by {@link RulePlanner}.
 *
 * @param name empty if it has none
 * @param triggered whether it starts when it is created
 * @param json the text as it was submitted
 */
public record Rule(
        String id,
        String name,
        String sql,
        List<Action> actions,
        RuleOptions options,
        boolean triggered,
        List<String> tags,
        String json) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9_-]+");

    public Rule {
        actions = List.copyOf(actions);
        tags = List.copyOf(tags);
    }

    /** Reads a rule, or throws a {@link BraidException} that names the key at fault. */
    public static Rule parse(String json, Limits limits) {
        JsonObject object = JsonObject.parse("the rule", json, limits);
        String id = checkedId(object, object.text("id", ""));
        return read(id, object.called("rule " + id), json);
    }

    /** Reads a rule whose id is known from elsewhere, such as its URL. The JSON may leave it out, but not differ. */
    public static Rule parse(String id, String json, Limits limits) {
        return parse("rule " + id, id, json, limits);
    }

    static Rule parse(String subject, String id, String json, Limits limits) {
        JsonObject object = JsonObject.parse(subject, json, limits);
        String inside = object.text("id", id);
        if (!inside.equals(id)) {
            throw object.error("the id is '" + inside + "'", "Make it '" + id + "', or leave it out.");
        }
        return read(checkedId(object, id), object, json);
    }

    private static String checkedId(JsonObject object, String id) {
        if (!ID.matcher(id).matches()) {
            throw object.wrong("id", "a text of letters, digits, _ and -");
        }
        return id;
    }

    private static Rule read(String id, JsonObject object, String json) {
        if (object.take("graph") != null) {
            throw object.error("'graph' is not supported", "Write the rule with 'sql' and 'actions'.");
        }
        String sql = object.text("sql", "");
        if (sql.isBlank()) {
            throw object.wrong("sql", "a SELECT");
        }
        String name = object.text("name", "");
        List<Action> actions = actions(object);
        boolean triggered = object.truth("triggered", true);
        List<String> tags = tags(object);
        return new Rule(id, name, sql, actions, RuleOptions.take(object), triggered, tags, json);
    }

    private static List<Action> actions(JsonObject rule) {
        String needed = "an array of one or more, like [{\"log\": {}}]";
        List<Action> actions = new ArrayList<>();
        for (Object element : rule.array("actions")) {
            if (!(element instanceof Map<?, ?> sinks) || sinks.isEmpty()) {
                throw rule.wrong("actions", needed);
            }
            sinks.forEach((type, properties) -> {
                if (!(properties instanceof Map)) {
                    throw rule.error(
                            "the action '" + type + "' has no object of properties", "Write {} if it needs none.");
                }
                actions.add(new Action(
                        type.toString().toLowerCase(Locale.ROOT), new JsonObject("an action", properties).rest()));
            });
        }
        if (actions.isEmpty()) {
            throw rule.wrong("actions", needed);
        }
        return actions;
    }

    private static List<String> tags(JsonObject rule) {
        List<String> tags = new ArrayList<>();
        for (Object element : rule.array("tags")) {
            if (!(element instanceof String tag)) {
                throw rule.wrong("tags", "an array of texts");
            }
            tags.add(tag);
        }
        return tags;
    }
}
