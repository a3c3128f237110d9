package dev.braid.internal.sql.parse;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Says in plain words why a script does not parse. What could have stood in a place is found by trying each kind of
 * token there, because the parser's own list covers only the rule that it happened to be in.
 */
final class SyntaxErrors {
    private static final int MOST_LISTED = 6;

    private final CommonTokenStream stream;
    private final Tokens tokens;

    SyntaxErrors(CommonTokenStream stream, Tokens tokens) {
        this.stream = stream;
        this.tokens = tokens;
    }

    BraidException explain(Token offender) {
        if (offender.getType() == SqlLexer.STRAY || offender.getType() == SqlLexer.UNCLOSED_COMMENT) {
            return stray(offender);
        }
        int index = offender.getTokenIndex();
        List<Token> statement = statementBefore(index);
        List<Integer> expected = expectedAfter(statement);
        Token previous = index == 0 ? offender : stream.get(index - 1);
        String habit = Habits.advice(stream.getTokens().subList(index - statement.size(), index + 1));
        if (habit != null && offender.getType() != Token.EOF) {
            return unexpected(offender, habit);
        }
        String keyword = keywordMeant(offender, expected);
        if (keyword != null) {
            return unexpected(offender, "Did you mean " + keyword + "?");
        }
        if (!statement.isEmpty() && previous.getType() == SqlLexer.IDENTIFIER) {
            // A mistyped keyword passes for an alias, so the parser stumbles only on the token after it.
            List<Token> before = statement.subList(0, statement.size() - 1);
            List<Integer> mending = new ArrayList<>();
            for (int type : expectedAfter(before)) {
                if (canFollow(before, type, offender.getType())) {
                    mending.add(type);
                }
            }
            keyword = keywordMeant(previous, mending);
            if (keyword != null) {
                return unexpected(previous, "Did you mean " + keyword + "?");
            }
        }
        if (offender.getType() == Token.EOF) {
            Span last = tokens.span(previous);
            return new Span(last.script(), last.end(), last.end())
                    .error(ErrorCode.SYNTAX, "The script ends too soon.", "Expected " + describe(expected) + ".");
        }
        return unexpected(offender, advice(offender, previous, expected));
    }

    private static String advice(Token offender, Token previous, List<Integer> expected) {
        int type = offender.getType();
        boolean startsStatement = type == SqlLexer.SELECT || type == SqlLexer.CREATE || type == SqlLexer.INSERT;
        if (startsStatement && expected.contains(Token.EOF) && previous.getType() != type) {
            return "End the statement before it with a semicolon.";
        }
        if (previous.getType() == SqlLexer.UNION) {
            return "Write UNION ALL. To drop repeats, select DISTINCT from its result.";
        }
        if (type == SqlLexer.UNION && expected.contains(Token.EOF)) {
            return "ORDER BY and LIMIT go after the last branch. For a branch's own, put that branch in parentheses.";
        }
        if (offender.getText().equals(":") && expected.contains(SqlLexer.AND)) {
            return "To convert a value, write CAST(value AS type).";
        }
        if (offender.getText().equals(")") && expected.contains(SqlLexer.MANY) && !expected.contains(SqlLexer.KEEP)) {
            return "RECONCILE needs two or more inputs, with commas between them.";
        }
        if (type == SqlLexer.FROM && previous.getText().equals(",")) {
            return "Remove the comma before it.";
        }
        if (type == SqlLexer.SELECT && expected.contains(SqlLexer.CASE)) {
            return "A subquery can stand only in FROM or after JOIN.";
        }
        if (offender.getText().equals(",") && expected.contains(SqlLexer.JOIN)) {
            return "To read two inputs, write JOIN or CROSS JOIN between them.";
        }
        if (expected.containsAll(List.of(SqlLexer.AS, SqlLexer.KEY))
                && !expected.contains(SqlLexer.JOIN)
                && !expected.contains(SqlLexer.FROM)) {
            return "Give this input a key, as in KEY (id).";
        }
        if (type == SqlLexer.STRING && expected.contains(SqlLexer.IDENTIFIER)) {
            String text = offender.getText();
            return "Quotes make a text. Write a name in backticks: `" + text.substring(1, text.length() - 1) + "`.";
        }
        String advice = "Expected " + describe(expected) + ".";
        if (keyword(type) != null && expected.contains(SqlLexer.IDENTIFIER) && !expected.contains(Token.EOF)) {
            advice += " To use this word as a name, put it in backticks: `" + offender.getText() + "`.";
        }
        return advice;
    }

    private BraidException stray(Token token) {
        Span span = tokens.span(token);
        String text = token.getText();
        return switch (text) {
            case "'", "\"" ->
                span.error(
                        ErrorCode.SYNTAX,
                        "This text is never closed.",
                        "End it with " + text + ". A backslash before the closing quote must be doubled.");
            case "`" ->
                span.error(ErrorCode.SYNTAX, "This name is empty or never closed.", "Write it between two backticks.");
            case "/*" -> span.error(ErrorCode.SYNTAX, "This comment is never closed.", "End it with */.");
            case "$" -> unexpected(token, "Write a setting as ${name}.");
            case "\u2018", "\u2019", "\u201C", "\u201D" -> unexpected(token, "Write straight quotes: ' or \".");
            default -> unexpected(token, "Remove it, or put the name that has it in backticks.");
        };
    }

    private BraidException unexpected(Token token, String fix) {
        String text = token.getType() == SqlLexer.STRING ? "A text" : "'" + token.getText() + "'";
        return tokens.span(token).error(ErrorCode.SYNTAX, text + " cannot stand here.", fix);
    }

    private List<Token> statementBefore(int index) {
        int start = index;
        while (start > 0 && !stream.get(start - 1).getText().equals(";")) {
            start--;
        }
        return stream.getTokens().subList(start, index);
    }

    private List<Integer> expectedAfter(List<Token> start) {
        List<Integer> expected = new ArrayList<>();
        for (int type = Token.EOF; type <= SqlLexer.VOCABULARY.getMaxTokenType(); type++) {
            if (type != Token.INVALID_TYPE && canFollow(start, type)) {
                expected.add(type);
            }
        }
        return expected;
    }

    private boolean canFollow(List<Token> start, int... types) {
        List<Token> trial = new ArrayList<>();
        for (Token token : start) {
            trial.add(new CommonToken(token));
        }
        for (int type : types) {
            trial.add(new CommonToken(type, ""));
        }
        try {
            new GuardedParser(new CommonTokenStream(new ListTokenSource(trial)), tokens, PredictionMode.LL).script();
            return true;
        } catch (ParseCancellationException e) {
            return e.getCause() instanceof RecognitionException failure
                    && failure.getOffendingToken().getTokenIndex() >= trial.size();
        }
    }

    private static @Nullable String keywordMeant(Token token, List<Integer> types) {
        if (token.getType() != SqlLexer.IDENTIFIER || token.getText().length() < 3) {
            return null;
        }
        List<String> keywords = types.stream()
                .map(SyntaxErrors::keyword)
                .filter(Objects::nonNull)
                .toList();
        return Spelling.closest(token.getText(), keywords).orElse(null);
    }

    private static @Nullable String keyword(int type) {
        boolean isWord = SqlLexer.VOCABULARY.getLiteralName(type) != null && type != SqlLexer.UNCLOSED_COMMENT;
        return isWord ? SqlLexer.VOCABULARY.getSymbolicName(type) : null;
    }

    private static String describe(List<Integer> expected) {
        if (expected.contains(SqlLexer.CREATE) && !expected.contains(SqlLexer.IDENTIFIER)) {
            return "SELECT, CREATE or INSERT INTO";
        }
        if (expected.contains(SqlLexer.NUMBER) && expected.contains(SqlLexer.CASE)) {
            return "an expression";
        }
        if (expected.contains(SqlLexer.DURATION)) {
            return "a value: a text in quotes, a number or a duration";
        }
        if (expected.contains(SqlLexer.SETTING) && expected.contains(SqlLexer.RECONCILE)) {
            return "a name, a path in quotes or a subquery";
        }
        List<String> choices = choices(expected);
        if (choices.size() > MOST_LISTED) {
            return String.join(", ", choices.subList(0, MOST_LISTED)) + " or the like";
        }
        int last = choices.size() - 1;
        return last < 1
                ? String.join("", choices)
                : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
    }

    /** The choices worth naming: what could merely go on with an expression or be an alias is summed up or left out. */
    private static List<String> choices(List<Integer> expected) {
        boolean takesName = expected.contains(SqlLexer.IDENTIFIER);
        boolean takesOperator =
                expected.stream().anyMatch(type -> "'+'".equals(SqlLexer.VOCABULARY.getLiteralName(type)));
        List<String> choices = new ArrayList<>();
        for (int type : List.of(SqlLexer.FROM, SqlLexer.ON, SqlLexer.JOIN, SqlLexer.WHERE)) {
            if (expected.contains(type) && !(takesName && expected.contains(SqlLexer.CREATE))) {
                choices.add(SqlLexer.VOCABULARY.getSymbolicName(type));
            }
        }
        for (int type : expected) {
            String symbol = SqlLexer.VOCABULARY.getLiteralName(type);
            String keyword = keyword(type);
            if (keyword == null && symbol != null && (!takesOperator || "',' ')' ']' ';'".contains(symbol))) {
                choices.add(symbol);
            } else if (keyword != null
                    && !takesName
                    && !choices.contains(keyword)
                    && !(takesOperator && continuesExpression(type))) {
                choices.add(keyword);
            }
        }
        if (takesOperator) {
            choices.add("an operator");
        } else if (takesName) {
            choices.add("a name");
        } else if (expected.contains(SqlLexer.STRING)) {
            choices.add("a text in quotes");
        } else if (expected.contains(SqlLexer.NUMBER)) {
            choices.add("a number");
        }
        return choices;
    }

    private static boolean continuesExpression(int type) {
        return switch (type) {
            case SqlLexer.AND, SqlLexer.OR, SqlLexer.NOT, SqlLexer.BETWEEN, SqlLexer.IN, SqlLexer.IS, SqlLexer.LIKE ->
                true;
            default -> false;
        };
    }
}
