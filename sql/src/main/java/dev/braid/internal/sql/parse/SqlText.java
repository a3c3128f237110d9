package dev.braid.internal.sql.parse;

import java.util.HexFormat;
import java.util.Map;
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

    /** A {@code WITH} list, in the map's order. A property's name may have dots. */
    public static String with(Map<String, String> properties) {
        StringJoiner list = new StringJoiner(", ", "WITH (", ")");
        properties.forEach((property, value) -> {
            StringJoiner dotted = new StringJoiner(".");
            for (String word : property.split("\\.", -1)) {
                dotted.add(word.matches("[A-Z_]+") ? word : name(word));
            }
            list.add(dotted + "=" + text(value));
        });
        return list.toString();
    }
}
