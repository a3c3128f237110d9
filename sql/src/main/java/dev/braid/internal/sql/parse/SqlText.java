package dev.braid.internal.sql.parse;

import dev.braid.internal.core.value.Durations;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Spells names and values for a script that a program writes, so that none of them can add SQL. */
public final class SqlText {

    private SqlText() {}

    /** In backticks only if it needs them. It must not be empty. */
    public static String name(String name) {
        return ScriptParser.isPlainName(name) ? name : "`" + name.replace("`", "``") + "`";
    }

    public static String field(String input, String name) {
        return name(input) + "." + name(name);
    }

    public static String text(String value) {
        StringBuilder literal = new StringBuilder("'");
        for (int at = 0; at < value.length(); at++) {
            char character = value.charAt(at);
            if (character == '\'') {
                literal.append("''");
            } else if (character == '\\' || value.startsWith("${", at)) {
                literal.append('\\').append(character);
            } else if (Character.isISOControl(character)) {
                literal.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                literal.append(character);
            }
        }
        return literal.append('\'').toString();
    }

    /** A number that is not negative, or a duration, from a text that a person typed; empty if it is neither. */
    public static Optional<String> amount(String typed) {
        if (typed.matches("\\d+(\\.\\d+)?|\\.\\d+")) {
            return Optional.of(new BigDecimal(typed).toPlainString());
        }
        return Durations.parse(typed).stream().mapToObj(Durations::format).findFirst();
    }

    /** A {@code WITH} list, in the map's order. */
    public static String with(Map<String, String> properties) {
        StringJoiner list = new StringJoiner(", ", "WITH (", ")");
        properties.forEach((name, value) -> list.add(property(name, value)));
        return list.toString();
    }

    /** One item of a {@code WITH} list. Its name may have dots. */
    public static String property(String name, String value) {
        StringJoiner dotted = new StringJoiner(".");
        for (String word : name.split("\\.", -1)) {
            dotted.add(word.matches("[A-Z_]+") ? word : name(word));
        }
        return dotted + "=" + text(value);
    }
}
