package dev.braid.internal.sql.parse;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.DataType;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Numbers;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.sql.parse.SqlParser.IntervalContext;
import dev.braid.internal.sql.parse.SqlParser.LiteralContext;
import dev.braid.internal.sql.parse.SqlParser.PlainLiteralContext;
import dev.braid.internal.sql.parse.SqlParser.PropertiesContext;
import dev.braid.internal.sql.parse.SqlParser.PropertyContext;
import dev.braid.internal.sql.parse.SqlParser.TypedLiteralContext;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads constants. Settings are filled in here, after parsing, so that no value can add SQL. */
final class Literals {
    private final Tokens tokens;
    private final Settings settings;

    Literals(Tokens tokens, Settings settings) {
        this.tokens = tokens;
        this.settings = settings;
    }

    Formula formula(LiteralContext tree) {
        if (tree instanceof TypedLiteralContext typed) {
            return typed(typed);
        }
        return constant(tree);
    }

    Formula.Constant constant(LiteralContext tree) {
        Span span = tokens.span(tree);
        if (tree instanceof IntervalContext interval) {
            return new Formula.Constant(span, interval(interval));
        }
        if (!(tree instanceof PlainLiteralContext plain)) {
            throw span.error(
                    ErrorCode.SYNTAX, span.text() + " cannot stand here.", "Write a number, a duration or a text.");
        }
        Token token = plain.token;
        Object value = switch (token.getType()) {
            case SqlLexer.STRING -> text(token);
            case SqlLexer.NUMBER -> number(token);
            case SqlLexer.DURATION -> duration(token.getText(), span);
            case SqlLexer.SETTING -> settingValue(text(token));
            case SqlLexer.TRUE -> true;
            case SqlLexer.FALSE -> false;
            default -> null;
        };
        return new Formula.Constant(span, value);
    }

    List<Property> properties(@Nullable PropertiesContext tree) {
        List<Property> properties = new ArrayList<>();
        if (tree != null) {
            for (PropertyContext property : tree.property()) {
                LiteralContext literal = property.literal();
                String value = literal instanceof PlainLiteralContext plain
                        ? text(plain.token)
                        : Values.text(Objects.requireNonNull(constant(literal).value()));
                properties.add(new Property(name(property), tokens.span(literal), value, isSpliced(literal)));
            }
        }
        return properties;
    }

    private boolean isSpliced(LiteralContext literal) {
        if (!(literal instanceof PlainLiteralContext plain) || plain.token.getType() != SqlLexer.STRING) {
            return false;
        }
        String raw = plain.token.getText();
        // An escaped dollar sign starts no setting.
        String unescaped =
                raw.substring(1, raw.length() - 1).replace("\\\\", "_").replace("\\$", "_");
        return settings.areSplicedInto(unescaped);
    }

    /** It may have dots, as those of a Kafka client do. */
    private Name name(PropertyContext property) {
        Name name = tokens.name(property.word(0));
        for (int index = 1; index < property.word().size(); index++) {
            Name next = tokens.name(property.word(index));
            name = new Name(name.span().through(next.span()), name.text() + "." + next.text());
        }
        return name;
    }

    /** A string without its quotes, a setting's value, or any other token as it stands. */
    String text(Token token) {
        String raw = token.getText();
        return switch (token.getType()) {
            case SqlLexer.STRING -> unquote(raw, tokens.span(token));
            case SqlLexer.SETTING -> settings.lookUp(raw.substring(2, raw.length() - 1), tokens.span(token));
            default -> raw;
        };
    }

    Number number(Token token) {
        byte[] text = token.getText().getBytes(US_ASCII);
        try {
            return Numbers.narrow(Numbers.workable(Values.number(Numbers.read(text, 0, text.length))));
        } catch (ValueException e) {
            throw tokens.span(token)
                    .error(ErrorCode.SYNTAX, "This number is out of range.", "Write it as a text, in quotes.");
        }
    }

    private Formula typed(TypedLiteralContext tree) {
        Span span = tokens.span(tree);
        String word = tree.IDENTIFIER().getText();
        DataType type = DataType.named(word).orElse(null);
        Token text = tree.STRING().getSymbol();
        if (type == null) {
            throw tokens.span(text)
                    .error(
                            ErrorCode.SYNTAX,
                            "A text cannot follow '" + word + "'.",
                            "Put an operator or a comma between them. For an alias, write AS and a name in backticks.");
        }
        return new Formula.Conversion(span, new Formula.Constant(tokens.span(text), text(text)), type, null);
    }

    private Duration interval(IntervalContext tree) {
        String unit = tree.IDENTIFIER().getText().toUpperCase(Locale.ROOT);
        String symbol = switch (unit.endsWith("S") ? unit.substring(0, unit.length() - 1) : unit) {
            case "NANOSECOND" -> "ns";
            case "MICROSECOND" -> "us";
            case "MILLISECOND" -> "ms";
            case "SECOND" -> "s";
            case "MINUTE" -> "m";
            case "HOUR" -> "h";
            case "DAY" -> "d";
            default ->
                throw tokens.span(tree.IDENTIFIER().getSymbol())
                        .error(
                                ErrorCode.SYNTAX,
                                "An INTERVAL cannot count in " + unit + ".",
                                Spelling.suggest(
                                        unit,
                                        List.of(
                                                "DAY",
                                                "HOUR",
                                                "MINUTE",
                                                "SECOND",
                                                "MILLISECOND",
                                                "MICROSECOND",
                                                "NANOSECOND")));
        };
        String amount = text(tree.amount).strip();
        boolean negative = amount.startsWith("-");
        Duration size = duration((negative ? amount.substring(1) : amount) + symbol, tokens.span(tree));
        return negative ? size.negated() : size;
    }

    private static Duration duration(String text, Span span) {
        OptionalLong nanos = Durations.parse(text);
        if (nanos.isEmpty()) {
            throw span.error(
                    ErrorCode.SYNTAX,
                    "'" + span.text() + "' is not a duration.",
                    "Write one like 250ns, 5us, 10ms, 5s, 2m, 1h or 1d, of at most 292 years."
                            + " A name that starts with a digit goes in backticks.");
        }
        return Duration.ofNanos(nanos.getAsLong());
    }

    /** A setting that stands alone is a number only if that loses nothing, so 007 stays text. */
    private static Object settingValue(String text) {
        Number number = Numbers.spelledBy(text);
        if (number != null && Numbers.spell(number).equals(text)) {
            return number;
        }
        if (text.equals("true") || text.equals("false")) {
            return text.equals("true");
        }
        OptionalLong nanos = Durations.parse(text);
        return nanos.isPresent() ? Duration.ofNanos(nanos.getAsLong()) : text;
    }

    private String unquote(String raw, Span span) {
        char quote = raw.charAt(0);
        StringBuilder text = new StringBuilder();
        int at = 1;
        while (at < raw.length() - 1) {
            char next = raw.charAt(at);
            if (next == '\\') {
                at = unescape(raw, at + 1, text);
            } else if (settings.areFilledIn() && raw.startsWith("${", at) && raw.indexOf('}', at) > 0) {
                int close = raw.indexOf('}', at);
                int start = span.start() + raw.codePointCount(0, at);
                text.append(settings.lookUp(raw.substring(at + 2, close), new Span(span.script(), start, span.end())));
                at = close + 1;
            } else {
                text.append(next);
                at += next == quote ? 2 : 1;
            }
        }
        return text.toString();
    }

    /** Appends what the escape at {@code at} means, and returns where the text goes on. */
    private static int unescape(String raw, int at, StringBuilder text) {
        char letter = raw.charAt(at);
        if (letter == 'u' && isHexadecimal(raw, at + 1, at + 5)) {
            text.append((char) Integer.parseInt(raw, at + 1, at + 5, 16));
            return at + 5;
        }
        switch (letter) {
            case 'n' -> text.append('\n');
            case 'r' -> text.append('\r');
            case 't' -> text.append('\t');
            case '\\', '\'', '"' -> text.append(letter);
            // Any other backslash stays, so that a regular expression can be written as it is.
            default -> text.append(raw.startsWith("${", at) ? "" : "\\").append(letter);
        }
        return at + 1;
    }

    private static boolean isHexadecimal(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (at >= text.length() || Character.digit(text.charAt(at), 16) < 0) {
                return false;
            }
        }
        return true;
    }
}
