package dev.braid.internal.server.catalog;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.canvas.nodes.Properties;
import dev.braid.internal.core.value.JsonText;
import dev.braid.internal.core.value.JsonWriter;
import dev.braid.internal.sql.rule.Definition;
import dev.braid.internal.sql.rule.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hides passwords and tokens in what a server gives out, and puts them back when the same comes in again. */
public final class Masking {
    public static final String MASK = Properties.MASK;

    private static final String SECRET_NAME =
            "[\\w.-]{0,40}(?:password|passwd|token|secret|authorization|api[-_]?key|keyraw|jaas|keystore\\.key)[\\w.-]{0,40}";
    private static final String BETWEEN_WORDS = "(?:\\s|/\\*.*?\\*/|--[^\\n]*\\n)*+";
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
    private static final Pattern NAME = Pattern.compile(SECRET_NAME, FLAGS);
    private static final Pattern HARMLESS_HEADER = Pattern.compile("content-type|accept(-\\w+)?|user-agent", FLAGS);
    private static final Pattern WITH_LIST = Pattern.compile("\\bWITH" + BETWEEN_WORDS + "\\(", FLAGS);
    private static final Pattern MASKED = Pattern.compile("(?:^|[:=\"'/])" + Pattern.quote(MASK) + "(?:$|[@&\"'])");

    private static final String ITS_VALUE = "`?" + BETWEEN_WORDS + "=" + BETWEEN_WORDS
            + "(?:\"((?:[^\"\\\\]++|\\\\.|\"\")++)|'((?:[^'\\\\]++|\\\\.|'')++)|([^\\s,)\"']++))";

    /** In each pattern, the one group that matches is what to hide, or to look into. */
    private static final Pattern IN_STATEMENT =
            Pattern.compile("\\b(?:" + SECRET_NAME + "|headers|body)" + ITS_VALUE, FLAGS);

    private static final Pattern SERVER_IN_STATEMENT = Pattern.compile("\\bserver" + ITS_VALUE, FLAGS);

    /** A broker's address, unlike a URL, may lack a scheme and have any character in its password. */
    private static final Pattern IN_SERVER = Pattern.compile("^(?:[a-z]++://)?+[^:]*+:(.*)@", FLAGS);

    private static final Pattern IN_TEXT = Pattern.compile(
            String.join(
                    "|",
                    "://[^/:@\\s\"']*+:([^/\\s\"']*)@",
                    "(?:^|[?&;])" + SECRET_NAME + "=([^&;\\s\"']++)",
                    "\"" + SECRET_NAME + "\"\\s*+:\\s*+\"((?:[^\"\\\\]++|\\\\.)++)"),
            FLAGS);

    private Masking() {}

    /** A statement, with the secrets in its {@code WITH} lists hidden. */
    public static String statement(String sql) {
        Matcher with = WITH_LIST.matcher(sql);
        if (!with.find()) {
            return sql;
        }
        String lists = replace(SERVER_IN_STATEMENT, sql.substring(with.end()), server -> hide(IN_SERVER, server));
        return sql.substring(0, with.end()) + hide(IN_TEXT, hide(IN_STATEMENT, lists));
    }

    /** The rule's JSON: as it was submitted, unless that has secrets. */
    public static String rule(Rule rule) {
        Map<String, @Nullable Object> submitted = JsonObjects.object(JsonText.parse(rule.json()));
        Map<String, @Nullable Object> shown = properties(submitted);
        return shown.equals(submitted) ? rule.json() : JsonWriter.toJson(shown);
    }

    public static Map<String, @Nullable Object> properties(Map<String, ? extends @Nullable Object> properties) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        properties.forEach((name, value) -> shown.put(name, property(name, value)));
        return shown;
    }

    /**
     * A secret is put back only beside unchanged settings. Otherwise whoever may edit a rule could have its password
     * sent to a server of their own.
     */
    public static Definition restore(Definition given, @Nullable Definition stored) {
        if (stored != null && statement(stored.sql()).equals(given.sql())) {
            return stored;
        }
        requireUnmasked(given.options(), "'" + given.name() + "'");
        return given;
    }

    public static Map<String, @Nullable Object> restore(
            String key, Map<String, @Nullable Object> given, @Nullable Map<String, @Nullable Object> stored) {
        if (stored != null && properties(stored).equals(given)) {
            return stored;
        }
        requireUnmasked(given, "The confKey '" + key + "'");
        return given;
    }

    public static Rule restore(Rule given, @Nullable Rule stored, Limits limits) {
        Map<String, @Nullable Object> document = JsonObjects.object(JsonText.parse(given.json()));
        if (!isMasked(document.get("actions"))) {
            return given;
        }
        List<?> storedActions = stored == null ? List.of() : actions(JsonObjects.object(JsonText.parse(stored.json())));
        List<@Nullable Object> restored = new ArrayList<>();
        for (Object action : actions(document)) {
            Object same = action;
            for (Object candidate : storedActions) {
                if (isMasked(same) && Objects.equals(property("", candidate), action)) {
                    same = candidate;
                }
            }
            restored.add(same);
        }
        requireUnmasked(restored, "An action of the rule '" + given.id() + "'");
        document.put("actions", restored);
        return Rule.parse(given.id(), JsonWriter.toJson(document), limits);
    }

    private static List<?> actions(Map<String, @Nullable Object> rule) {
        return rule.get("actions") instanceof List<?> actions ? actions : List.of();
    }

    private static @Nullable Object property(String name, @Nullable Object value) {
        if (value == null || value.equals("") || value instanceof Boolean) {
            return value;
        }
        if (name.equalsIgnoreCase("headers")) {
            return value instanceof Map<?, ?> ? headers(JsonObjects.object(value)) : MASK;
        }
        if (NAME.matcher(name).matches()) {
            return MASK;
        }
        if (value instanceof Map<?, ?>) {
            return properties(JsonObjects.object(value));
        }
        if (value instanceof List<?> elements) {
            List<@Nullable Object> shown = new ArrayList<>();
            elements.forEach(element -> shown.add(property("", element)));
            return shown;
        }
        if (value instanceof String text && name.equalsIgnoreCase("server")) {
            return hide(IN_TEXT, hide(IN_SERVER, text));
        }
        if (value instanceof String text) {
            return name.equals("sql") ? statement(text) : hide(IN_TEXT, text);
        }
        return value;
    }

    /** Any header may carry a credential, under any name. */
    private static Map<String, @Nullable Object> headers(Map<String, @Nullable Object> headers) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>();
        headers.forEach((name, value) -> shown.put(
                name, HARMLESS_HEADER.matcher(name).matches() || isOnlyTemplate(String.valueOf(value)) ? value : MASK));
        return shown;
    }

    private static String hide(Pattern secrets, String text) {
        return replace(secrets, text, secret -> isOnlyTemplate(secret) ? secret : MASK);
    }

    private static String replace(Pattern secrets, String text, UnaryOperator<String> shownAs) {
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (Matcher secret = secrets.matcher(text); secret.find(); ) {
            int group = 1;
            while (secret.start(group) < 0) {
                group++;
            }
            shown.append(text, copied, secret.start(group)).append(shownAs.apply(secret.group(group)));
            copied = secret.end(group);
        }
        return shown.append(text, copied, text.length()).toString();
    }

    private static boolean isOnlyTemplate(String text) {
        return text.matches("\\{\\{\\s*\\.[\\w.]*\\s*}}");
    }

    private static boolean isMasked(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            return members.values().stream().anyMatch(Masking::isMasked);
        }
        if (value instanceof List<?> elements) {
            return elements.stream().anyMatch(Masking::isMasked);
        }
        return value instanceof String text && MASKED.matcher(text).find();
    }

    private static void requireUnmasked(Object settings, String owner) {
        if (isMasked(settings)) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    owner + " has " + MASK + " in place of a secret, and is not the same as what is stored.",
                    "Give the secret itself, or export with ?secrets=true.");
        }
    }
}
