package dev.braid.internal.core.function;

import static dev.braid.internal.core.function.ScalarFunction.binary;
import static dev.braid.internal.core.function.ScalarFunction.special;
import static dev.braid.internal.core.function.ScalarFunction.unary;
import static dev.braid.internal.core.function.ScalarFunction.variadic;
import static dev.braid.internal.core.value.Values.text;

import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.key.Looseness;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.core.value.Values;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on text. Positions count code points from 0. */
final class TextFunctions {
    static final List<ScalarFunction> ALL = List.of(
            unary("lower(text)", value -> text(value).toLowerCase(Locale.ROOT)),
            unary("upper(text)", value -> text(value).toUpperCase(Locale.ROOT)),
            variadic("trim(text[, characters])", arguments -> trim(arguments, true, true)),
            variadic("ltrim(text[, characters])", arguments -> trim(arguments, true, false)),
            variadic("rtrim(text[, characters])", arguments -> trim(arguments, false, true)),
            variadic("loose_key(value[, ignored])", TextFunctions::looseKey),
            special("length(value)", arguments -> row -> length(arguments.get(0).evaluate(row))),
            unary("numbytes(text)", value -> (long) Casts.bytes(value).length),
            unary(
                    "reverse(text)",
                    value -> new StringBuilder(text(value)).reverse().toString()),
            binary("lpad(text, spaces)", (value, count) -> spaces(count) + text(value)),
            binary("rpad(text, spaces)", (value, count) -> text(value) + spaces(count)),
            special("concat(value, ...)", arguments -> row -> concat(arguments, row)),
            variadic("substring(text, start[, end])", TextFunctions::substring),
            variadic("replace(text, old, new)", TextFunctions::replace),
            variadic("split_value(text, separator, index)", TextFunctions::splitValue),
            binary("startswith(text, prefix)", (value, prefix) -> text(value).startsWith(text(prefix))),
            binary("endswith(text, suffix)", (value, suffix) -> text(value).endsWith(text(suffix))),
            binary("indexof(text, part)", TextFunctions::indexOf),
            regex("regexp_matches(text, pattern)", (matcher, arguments) -> matcher.find()),
            regex("regexp_substr(text, pattern)", (matcher, arguments) -> matcher.find() ? matcher.group() : null),
            regex("regexp_replace(text, pattern, replacement)", TextFunctions::replaceAll),
            regex("regexp_extract_all(text, pattern)", (matcher, arguments) -> extractAll(matcher)));

    private TextFunctions() {}

    private static String trim(Object[] arguments, boolean atStart, boolean atEnd) {
        String value = text(arguments[0]);
        // A no-break space is not white space to Java, and is a common reason for keys that look equal not to be.
        IntPredicate unwanted = character -> arguments.length > 1
                ? text(arguments[1]).indexOf(character) >= 0
                : Character.isWhitespace(character) || Character.isSpaceChar(character);
        int start = 0;
        int end = value.length();
        while (atStart && start < end && unwanted.test(value.codePointAt(start))) {
            start += Character.charCount(value.codePointAt(start));
        }
        while (atEnd && end > start && unwanted.test(value.codePointBefore(end))) {
            end -= Character.charCount(value.codePointBefore(end));
        }
        return value.substring(start, end);
    }

    private static @Nullable String looseKey(Object[] arguments) {
        if (arguments.length == 1) {
            return Looseness.loosen(arguments[0], Looseness.ALL);
        }
        Set<Looseness> ignored = EnumSet.noneOf(Looseness.class);
        for (String label : text(arguments[1]).split(",", -1)) {
            ignored.add(Looseness.labelled(label)
                    .orElseThrow(() -> new ValueException(Values.describe(label) + " is not case, spaces or zeros")));
        }
        return Looseness.loosen(arguments[0], ignored);
    }

    private static long length(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        if (value instanceof List<?> elements) {
            return elements.size();
        }
        String spelled = text(value);
        return spelled.codePointCount(0, spelled.length());
    }

    private static String concat(List<Evaluator> arguments, Row row) {
        StringBuilder joined = new StringBuilder();
        for (Evaluator argument : arguments) {
            Object value = argument.evaluate(row);
            joined.append(value == null ? "" : text(value));
        }
        return joined.toString();
    }

    private static String substring(Object[] arguments) {
        String value = text(arguments[0]);
        long length = length(value);
        long start = Values.wholeNumber(arguments[1]);
        long end = arguments.length > 2 ? Values.wholeNumber(arguments[2]) : Long.MAX_VALUE;
        if (start < 0 || end < start) {
            throw new ValueException("the start must be 0 or more, and the end (not a length) no less than the start");
        }
        return value.substring(
                value.offsetByCodePoints(0, (int) Math.min(start, length)),
                value.offsetByCodePoints(0, (int) Math.min(end, length)));
    }

    private static String replace(Object[] arguments) {
        String old = text(arguments[1]);
        String value = text(arguments[0]);
        if (old.isEmpty()) {
            return value;
        }
        String replacement = text(arguments[2]);
        long growth = 0;
        for (int at = value.indexOf(old); at >= 0; at = value.indexOf(old, at + old.length())) {
            growth += replacement.length() - old.length();
        }
        Sizes.checkAddedCharacters(growth);
        return value.replace(old, replacement);
    }

    private static String spaces(Object given) {
        long count = Values.wholeNumber(given);
        if (count < 0) {
            throw new ValueException("the number of spaces must be 0 or more");
        }
        Sizes.checkAddedCharacters(count);
        return " ".repeat((int) count);
    }

    private static String splitValue(Object[] arguments) {
        String[] parts = text(arguments[0]).split(Pattern.quote(text(arguments[1])), -1);
        long index = Values.wholeNumber(arguments[2]);
        if (index >= parts.length || index < -parts.length) {
            throw new ValueException(Values.describe(arguments[0]) + " has no part " + index);
        }
        return parts[Math.floorMod(index, parts.length)];
    }

    private static long indexOf(Object value, Object part) {
        String whole = text(value);
        int at = whole.indexOf(text(part));
        return at < 0 ? -1 : whole.codePointCount(0, at);
    }

    private static ScalarFunction regex(String signature, ScalarFunction.PatternBody<Matcher> body) {
        return ScalarFunction.withPattern(
                signature,
                BoundedRegex::compile,
                (pattern, arguments) ->
                        BoundedRegex.attempt(() -> body.apply(pattern.matcher(text(arguments[0])), arguments)));
    }

    private static String replaceAll(Matcher matcher, Object[] arguments) {
        try {
            String replacement = text(arguments[2]);
            StringBuilder result = new StringBuilder();
            while (matcher.find()) {
                matcher.appendReplacement(result, replacement);
                Sizes.checkAddedCharacters((long) result.length() - matcher.end());
            }
            return matcher.appendTail(result).toString();
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new ValueException(
                    "the replacement " + Values.describe(arguments[2]) + " is wrong: " + e.getMessage());
        }
    }

    private static List<String> extractAll(Matcher matcher) {
        List<String> found = new ArrayList<>();
        while (matcher.find()) {
            found.add(matcher.group());
        }
        return found;
    }
}
