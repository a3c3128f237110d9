package dev.braid.internal.sql.rule;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Limits;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.expression.RoomyStack;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.sql.bind.Dialect;
import dev.braid.internal.sql.parse.Settings;
import dev.braid.internal.sql.query.JobPlanner;
import dev.braid.internal.sql.relation.Inquiry;
import dev.braid.internal.sql.syntax.Name;
import dev.braid.internal.sql.syntax.Query;
import dev.braid.internal.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a rule into a plan, by way of the statements that a script would have. */
public final class RulePlanner {
    /** A definition that has been checked and not opened, with sentences that name what has no effect in it. */
    public record Checked(Endpoint endpoint, List<String> warnings) {}

    private RulePlanner() {}

    /**
     * Plans a rule. Its sources and sinks are opened through {@code connectors}, and nothing is written. Each sink is
     * named for its type and its place among the actions, like {@code log_0}.
     *
     * @throws BraidException if the rule, a definition that it reads or an input's set-up is wrong
     */
    public static Plan plan(Rule rule, RuleSetting setting, Connectors connectors) {
        return plan(rule, setting, connectors, null);
    }

    /** As {@link #plan(Rule, RuleSetting, Connectors)}, and tells the inquiry how the joins were written. */
    public static Plan plan(Rule rule, RuleSetting setting, Connectors connectors, @Nullable Inquiry inquiry) {
        return RoomyStack.call(connectors.limits(), () -> planHere(rule, setting, connectors, inquiry));
    }

    /** The streams and tables that a rule's SQL names, in order, whether or not they exist. */
    public static List<String> sourcesOf(Rule rule, Limits limits) {
        Query query = RuleQuery.parse(subject(rule), rule, Settings.LEFT_AS_WRITTEN, limits);
        return List.copyOf(RuleQuery.sources(query));
    }

    /** Checks a definition's type, options and {@code CONF_KEY}, or throws a {@link BraidException}. */
    public static Checked endpointOf(Definition definition, RuleSetting setting, Connectors connectors) {
        List<String> warnings = new ArrayList<>();
        Endpoint endpoint = new SourceTranslation(definition, setting, connectors, warnings).endpoint();
        return new Checked(endpoint, List.copyOf(warnings));
    }

    private static Plan planHere(Rule rule, RuleSetting setting, Connectors connectors, @Nullable Inquiry inquiry) {
        Query query = RuleQuery.parse(subject(rule), rule, setting.substitutions(), connectors.limits());
        RuleQuery.outermostSources(query).forEach(name -> requireDefined(name, setting));
        List<String> warnings = new ArrayList<>();
        rule.options().warnings().forEach(warning -> warnings.add(subject(rule) + ": " + warning));

        List<Statement> statements = new ArrayList<>();
        for (String name : RuleQuery.sources(query)) {
            Definition definition = setting.definitions().get(name);
            if (definition != null) {
                statements.add(new SourceTranslation(definition, setting, connectors, warnings).statementFor(rule));
            }
        }
        for (int index = 0; index < rule.actions().size(); index++) {
            statements.add(ActionTranslation.statement(rule, index, setting, connectors, warnings));
        }

        Plan plan = new JobPlanner(statements, setting.baseFolder(), connectors, inquiry)
                .planRule(query, dialect(rule), setting.rejectsWanted());
        warnings.addAll(plan.warnings());
        return new Plan(plan.steps(), warnings.stream().distinct().toList());
    }

    /** The catalog is given only the definitions that are read, and so could suggest no other. */
    private static void requireDefined(Name name, RuleSetting setting) {
        Set<String> defined = setting.definitions().keySet();
        if (!defined.contains(name.text())) {
            throw name.span()
                    .error(
                            ErrorCode.UNKNOWN_NAME,
                            "There is no stream or table '" + name.text() + "'.",
                            defined.isEmpty()
                                    ? "Define it with CREATE STREAM."
                                    : Spelling.suggest(name.text(), defined));
        }
    }

    private static Dialect.OfRule dialect(Rule rule) {
        RuleOptions options = rule.options();
        return new Dialect.OfRule(
                rule.id(),
                options.isEventTime(),
                options.lateTolerance().toNanos(),
                options.sendNilField(),
                options.sendMetaToSink(),
                options.sendError());
    }

    private static String subject(Rule rule) {
        return "rule " + rule.id();
    }
}
