package dev.braid.internal.sql.rule;

import dev.braid.connector.SinkConnector;
import dev.braid.error.BraidException;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.ScriptText;
import dev.braid.internal.sql.syntax.Span;
import dev.braid.internal.sql.syntax.Statement;
import java.util.List;

/** Turns a rule's action into the sink that a script would have. */
final class ActionTranslation {
    private ActionTranslation() {}

    static Statement.CreateSink statement(
            Rule rule, int index, RuleSetting setting, Connectors connectors, List<String> warnings) {
        Action action = rule.actions().get(index);
        String subject = "rule " + rule.id() + ", action " + action.type() + "_" + index;
        Name name = new Name(new Span(new ScriptText(subject, action.type()), 0, 0), action.type() + "_" + index);
        SinkConnector connector;
        try {
            connector = connectors.sinkConnector(action.type());
        } catch (BraidException e) {
            throw e.at(name.span().place());
        }
        WithList list = new WithList(name, warnings);
        list.putAll(subject, action.properties(), connector, connector.properties(), setting.substitutions());
        list.put("TYPE", connector.type());
        if (connector.type().equals("rest") && list.value("METHOD", "").isEmpty()) {
            list.put("METHOD", "GET");
            warnings.add(subject
                    + ": With no method it is GET, which sends no rows. To send them, add \"method\": \"post\".");
        }
        if (connector.type().equals("file") && list.value("FILETYPE", "").isEmpty()) {
            // This is eKuiper's default, whatever the extension. It also tells the sink to write messages.
            list.put("FILETYPE", "lines");
        }
        list.dropUnusedDelimiter();
        return new Statement.CreateSink(name, list.properties());
    }
}
