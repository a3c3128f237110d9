package dev.braid.internal.sql.parse;

import dev.braid.connector.Limit;
import dev.braid.connector.Limits;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.sql.parse.SqlParser.ScriptContext;
import dev.braid.internal.sql.syntax.Formula;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Reads a script. */
public final class ScriptParser {
    private ScriptParser() {}

    public static List<Statement> parse(String name, String text, Settings settings, Limits limits) {
        checkSize(name, text, limits);
        Tokens tokens = new Tokens(new ScriptText(name, text), limits);
        CommonTokenStream stream = new CommonTokenStream(new SqlLexer(CharStreams.fromString(text)));
        ScriptContext tree;
        try {
            tree = new GuardedParser(stream, tokens, PredictionMode.SLL).script();
        } catch (ParseCancellationException e) {
            tree = parseWithFullContext(stream, tokens);
        }
        return new StatementBuilder(tokens, new Literals(tokens, settings)).statements(tree);
    }

    /** Reads one expression that stands alone. */
    public static Formula parseFormula(String name, String text, Limits limits) {
        checkSize(name, text, limits);
        return RoomyStack.call(limits, () -> {
            Tokens tokens = new Tokens(new ScriptText(name, text), limits);
            CommonTokenStream stream = new CommonTokenStream(new SqlLexer(CharStreams.fromString(text)));
            Token unexpected;
            try {
                SqlParser.ExpressionContext tree = new GuardedParser(stream, tokens, PredictionMode.LL).expression();
                unexpected = stream.LT(1);
                if (unexpected.getType() == Token.EOF) {
                    return new FormulaBuilder(tokens, new Literals(tokens, Settings.LEFT_AS_WRITTEN)).formula(tree, 0);
                }
            } catch (ParseCancellationException e) {
                unexpected = ((RecognitionException) Objects.requireNonNull(e.getCause())).getOffendingToken();
            }
            throw tokens.span(unexpected)
                    .error(
                            ErrorCode.SYNTAX,
                            "This is not one whole expression.",
                            "Write one like id = 7 AND amount > 10.");
        });
    }

    /** Whether a text that parses is one bare query, and nothing more. */
    public static boolean isOneQuery(String text, Limits limits) {
        boolean unused = RoomyStack.call(
                limits, () -> parse("", text, Settings.LEFT_AS_WRITTEN, limits).isEmpty());
        List<? extends Token> words = new SqlLexer(CharStreams.fromString(text)).getAllTokens();
        return !words.isEmpty()
                && !List.of(SqlLexer.CREATE, SqlLexer.INSERT)
                        .contains(words.get(0).getType())
                && words.stream().noneMatch(word -> word.getText().equals(";"));
    }

    /** Whether the text is one word that is no keyword. */
    public static boolean isPlainName(String name) {
        Token first = new SqlLexer(CharStreams.fromString(name)).nextToken();
        return first.getType() == SqlLexer.IDENTIFIER && first.getText().equals(name);
    }

    private static void checkSize(String name, String text, Limits limits) {
        int mostBytes = limits.get(Limit.SCRIPT_SIZE);
        if (text.length() > mostBytes || text.getBytes(StandardCharsets.UTF_8).length > mostBytes) {
            throw new Span(new ScriptText(name, ""), 0, 0)
                    .exceeds("The script is longer than", limits, Limit.SCRIPT_SIZE);
        }
    }

    /** The quick mode may refuse a correct script, and may blame the wrong token of a faulty one. */
    private static ScriptContext parseWithFullContext(CommonTokenStream stream, Tokens tokens) {
        stream.seek(0);
        GuardedParser parser = new GuardedParser(stream, tokens, PredictionMode.LL);
        try {
            return parser.script();
        } catch (ParseCancellationException e) {
            RecognitionException failure = (RecognitionException) Objects.requireNonNull(e.getCause());
            throw new SyntaxErrors(stream, tokens).explain(failure.getOffendingToken());
        }
    }
}
