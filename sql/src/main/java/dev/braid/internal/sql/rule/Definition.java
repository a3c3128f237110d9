package dev.braid.internal.sql.rule;

import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.sql.parse.ScriptParser;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.syntax.Property;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One {@code CREATE STREAM} or {@code CREATE TABLE} that has been parsed. {@link RulePlanner#endpointOf} checks the rest.
 *
 * @param columns none if it is schemaless
 * @param options from names in upper case to values as written, with no setting filled in
 */
public record Definition(String name, boolean isTable, String sql, List<Column> columns, Map<String, String> options) {
    /** The type is in lower case, like {@code bigint}, {@code array(string)} or {@code struct(x float, y float)}. */
    public record Column(String name, String type) {}

    /** Reads a definition, or throws a {@link BraidException}. */
    public static Definition parse(String sql, Limits limits) {
        return parse("definition", sql, limits);
    }

    static Definition parse(String subject, String sql, Limits limits) {
        Statement.CreateSource source = statement(subject, sql, Settings.LEFT_AS_WRITTEN, limits);
        List<Column> columns = new ArrayList<>();
        source.columns().forEach(column -> columns.add(new Column(column.name().text(), column.spelledType())));
        Map<String, String> options = new LinkedHashMap<>();
        for (Property property : source.properties()) {
            String option = property.name().text().toUpperCase(Locale.ROOT);
            if (options.put(option, property.value()) != null) {
                throw property.name()
                        .span()
                        .error(ErrorCode.DUPLICATE_NAME, option + " is given twice.", "Remove one.");
            }
        }
        return new Definition(
                source.name().text(), source.table(), sql, List.copyOf(columns), Collections.unmodifiableMap(options));
    }

    /** The connector, in lower case. */
    public String type() {
        return options.getOrDefault("TYPE", isTable ? "file" : "mqtt").toLowerCase(Locale.ROOT);
    }

    Statement.CreateSource statement(Settings settings, Limits limits) {
        return statement((isTable ? "table " : "stream ") + name, sql, settings, limits);
    }

    private static Statement.CreateSource statement(String subject, String sql, Settings settings, Limits limits) {
        List<Statement> statements = RoomyStack.call(limits, () -> ScriptParser.parse(subject, sql, settings, limits));
        if (statements.size() == 1 && statements.get(0) instanceof Statement.CreateSource source) {
            return source;
        }
        throw new Span(new ScriptText(subject, sql), 0, 0)
                .error(
                        ErrorCode.SYNTAX,
                        "This must be one CREATE STREAM or CREATE TABLE.",
                        "Write one like CREATE STREAM demo () WITH (DATASOURCE=\"demo\").");
    }
}
