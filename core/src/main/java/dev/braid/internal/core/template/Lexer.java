package dev.braid.internal.core.template;

import dev.braid.internal.core.value.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Cuts a template into tokens, less its comments and the white space that its trim markers remove. */
final class Lexer {
    private static final String SPACES = " \t\r\n";
    private static final String ESCAPES = "nrt\\\"";
    private static final String ESCAPED = "\n\r\t\\\"";

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    Lexer(String source) {
        this.source = source;
    }

    List<Token> tokens() {
        for (int open = source.indexOf("{{"); open >= 0; open = source.indexOf("{{", at)) {
            // The space tells the marker from the sign of a number.
            boolean trims = source.startsWith("-", open + 2) && isSpace(open + 3);
            int textEnd = open;
            while (trims && textEnd > at && isSpace(textEnd - 1)) {
                textEnd--;
            }
            tokens.add(new Token(Token.Kind.TEXT, source.substring(at, textEnd), at));
            at = open + (trims ? 4 : 2);
            if (source.startsWith("/*", at)) {
                skipComment(open);
            } else {
                action(open);
            }
        }
        tokens.add(new Token(Token.Kind.TEXT, source.substring(at), at));
        tokens.add(new Token(Token.Kind.END, "", source.length()));
        return tokens;
    }

    private void skipComment(int open) {
        int end = source.indexOf("*/", at + 2);
        at = end + 2;
        if (end < 0 || !takeClose()) {
            throw Token.error(open, "the comment does not end with */}}");
        }
    }

    private void action(int open) {
        tokens.add(new Token(Token.Kind.OPEN, "{{", open));
        for (int start = at; !takeClose(); start = at) {
            if (at == source.length()) {
                throw Token.error(open, "no }} closes this {{");
            }
            char first = source.charAt(at);
            if (isSpace(at)) {
                at++;
            } else if (first == '"' || first == '`') {
                tokens.add(new Token(Token.Kind.STRING, string(first), start));
            } else if (source.startsWith(":=", at) || "()|,=".indexOf(first) >= 0) {
                at += first == ':' ? 2 : 1;
                tokens.add(new Token(Token.Kind.SYMBOL, source.substring(start, at), start));
            } else {
                boolean chained = first == '.' && source.charAt(at - 1) == ')';
                tokens.add(new Token(chained ? Token.Kind.CHAIN : Token.Kind.WORD, word(), start));
            }
        }
        tokens.add(new Token(Token.Kind.CLOSE, "}}", at - 1));
    }

    private boolean takeClose() {
        boolean trims = isSpace(at) && source.startsWith("-}}", at + 1);
        if (!trims && !source.startsWith("}}", at)) {
            return false;
        }
        at += trims ? 4 : 2;
        while (trims && isSpace(at)) {
            at++;
        }
        return true;
    }

    private String word() {
        int start = at;
        while (at < source.length()
                && (Character.isLetterOrDigit(source.charAt(at)) || "._$+-".indexOf(source.charAt(at)) >= 0)) {
            at++;
        }
        if (at == start) {
            throw Token.error(at, Values.describe(Character.toString(source.codePointAt(at))) + " cannot stand here");
        }
        return source.substring(start, at);
    }

    private String string(char quote) {
        int start = at++;
        StringBuilder text = new StringBuilder();
        while (at < source.length() && source.charAt(at) != quote) {
            char character = source.charAt(at++);
            text.append(character == '\\' && quote == '"' ? escaped() : character);
        }
        if (at++ == source.length()) {
            throw Token.error(start, "the quote is never closed");
        }
        return text.toString();
    }

    private char escaped() {
        if (source.startsWith("u", at)
                && at + 5 <= source.length()
                && source.substring(at + 1, at + 5).chars().allMatch(HexFormat::isHexDigit)) {
            at += 5;
            return (char) HexFormat.fromHexDigits(source, at - 4, at);
        }
        int index = at < source.length() ? ESCAPES.indexOf(source.charAt(at)) : -1;
        if (index < 0) {
            throw Token.error(
                    at - 1, "a backslash must be followed by n, r, t, a backslash, a quote, or u and four digits");
        }
        at++;
        return ESCAPED.charAt(index);
    }

    private boolean isSpace(int index) {
        return index < source.length() && SPACES.indexOf(source.charAt(index)) >= 0;
    }
}
