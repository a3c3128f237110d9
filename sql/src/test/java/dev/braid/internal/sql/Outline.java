package dev.braid.internal.sql;

import static java.util.stream.Collectors.joining;

import dev.braid.connector.Layout;
import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.DocumentPart;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.core.time.Window;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.core.value.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A plan with one line for each step. {@code #2} is a slot, and {@code x?} a field that may well be absent. */
final class Outline implements Operation.Visitor<String> {
    private final Plan plan;

    private Outline(Plan plan) {
        this.plan = plan;
    }

    static String of(Plan plan) {
        StringBuilder text = new StringBuilder();
        for (Step step : plan.steps()) {
            String inputs = each(step.inputs(), input -> input(plan, input));
            String line = step.name() + (inputs.isEmpty() ? "" : "(" + inputs + ")") + " "
                    + step.operation().accept(new Outline(plan));
            text.append(line.strip()).append('\n');
        }
        return text.toString();
    }

    @Override
    public String scan(Scan scan) {
        List<String> cells = new ArrayList<>();
        for (Scan.Field field : scan.fields()) {
            boolean isTime = scan.time() != null && scan.time().slot() == cells.size();
            cells.add((isTime ? "@" : "")
                    + field.name()
                    + (field.declaredType() == null ? "" : ":" + field.declaredType())
                    + (field.mentions().stream().anyMatch(mention -> fieldsMeantBy(mention) == 1) ? "" : "?"));
        }
        if (scan.wholeRecord()) {
            cells.add("*");
        }
        return cells.toString();
    }

    private long fieldsMeantBy(int mention) {
        return plan.steps().stream()
                .flatMap(step -> step.operation() instanceof Scan scan ? scan.fields().stream() : Stream.empty())
                .filter(field -> field.mentions().contains(mention))
                .count();
    }

    @Override
    public String rejects(Operation.Rejects rejects) {
        return "watches " + each(rejects.watched(), watched -> watched.step() + "." + watched.input());
    }

    @Override
    public String filter(Operation.Filter filter) {
        return term(filter.condition());
    }

    @Override
    public String project(Operation.Project project) {
        return terms(project.cells());
    }

    @Override
    public String unnest(Operation.Unnest unnest) {
        return terms(List.of(unnest.array())) + " as " + unnest.name();
    }

    @Override
    public String union(Operation.Union union) {
        return "";
    }

    @Override
    public String deduplicate(Operation.Deduplicate step) {
        return terms(step.key()) + within(step.withinNanos()) + (step.nullsMatch() ? " nulls match" : "");
    }

    @Override
    public String newest(Operation.Newest newest) {
        return terms(newest.key());
    }

    @Override
    public String join(Join join) {
        return join.type() + " " + pairing(join.pairing())
                + (join.leftKey().isEmpty() ? "" : " " + terms(join.leftKey()) + "=" + terms(join.rightKey()))
                + (join.condition() == null ? "" : " if " + term(join.condition()));
    }

    @Override
    public String lastRows(Operation.LastRows lastRows) {
        return String.valueOf(lastRows.count());
    }

    @Override
    public String joinsInWindows(JoinsInWindows joins) {
        return joins.rule().getClass().getSimpleName() + " " + each(joins.joins(), this::join);
    }

    @Override
    public String analytic(Operation.Analytic analytic) {
        return terms(analytic.key()) + " "
                + each(analytic.calls(), call -> call.function().label() + terms(call.terms()))
                + (analytic.timed() ? "" : " by position");
    }

    @Override
    public String windows(Operation.Windows windows) {
        return window(windows.window());
    }

    @Override
    public String recordWindows(Operation.RecordWindows windows) {
        return windows.rule().getClass().getSimpleName() + terms(windows.rule().terms());
    }

    @Override
    public String aggregate(Operation.Aggregate aggregate) {
        return terms(aggregate.key()) + " " + calls(aggregate.calls()) + windowing(aggregate.windowing());
    }

    @Override
    public String sort(Operation.Sort sort) {
        return "["
                + each(
                        sort.keys(),
                        key -> term(key.value())
                                + (key.descending() ? " desc" : "")
                                + (key.nullsFirst() ? " nulls first" : ""))
                + "]" + windowing(sort.windowing()) + (sort.limit() == Long.MAX_VALUE ? "" : " limit " + sort.limit());
    }

    @Override
    public String hits(Operation.Hits hits) {
        return terms(List.of(hits.condition()));
    }

    @Override
    public String windowTotals(Operation.WindowTotals totals) {
        return each(totals.calls(), AggregateCall::text);
    }

    @Override
    public String custom(Operation.Custom custom) {
        return custom.action();
    }

    @Override
    public String limit(Operation.Limit limit) {
        return String.valueOf(limit.count());
    }

    @Override
    public String reconcile(Reconcile reconcile) {
        return each(
                        reconcile.sides(),
                        side -> terms(side.key())
                                + (side.many() ? " many" : "")
                                + (side.aggregates().isEmpty() ? "" : " " + calls(side.aggregates())))
                + reconcile.comparisons().stream()
                        .map(item -> " compare " + item.name() + terms(item.values())
                                + (item.tolerance() == null ? "" : "~" + Values.text(item.tolerance())))
                        .collect(joining())
                + (reconcile.keepLast() ? " last" : "")
                + within(reconcile.withinNanos());
    }

    @Override
    public String write(Operation.Write write) {
        return each(
                write.layouts(),
                layout -> layout instanceof Layout.Columns columns
                        ? columns.names().toString()
                        : "document");
    }

    static String expression(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return "#" + column.slot();
        }
        if (expression instanceof Expression.Literal literal) {
            Object value = literal.value();
            return value instanceof String ? "'" + value + "'" : value == null ? "null" : Values.text(value);
        }
        if (expression instanceof Expression.Call call) {
            return call.function() + "(" + each(call.arguments(), Outline::expression) + ")";
        }
        if (expression instanceof Expression.Cast cast) {
            EpochUnit unit = cast.format().unit();
            return expression(cast.operand()) + "::" + cast.type()
                    + (unit == EpochUnit.MILLISECONDS ? "" : "/" + unit.symbol());
        }
        if (expression instanceof Expression.SpelledLike spelled) {
            return expression(spelled.operand()) + " like " + expression(spelled.field());
        }
        if (expression instanceof Expression.WindowEdge edge) {
            return (edge.start() ? "start#" : "end#") + edge.windowSlot();
        }
        if (expression instanceof Expression.StreamName stream) {
            return "stream" + new TreeMap<>(stream.namesByStep());
        }
        return expression instanceof Expression.Document document
                ? "{" + each(document.parts(), Outline::part) + "}"
                : "time";
    }

    private static String part(DocumentPart part) {
        if (part instanceof DocumentPart.Field field) {
            return field.name() + ": " + expression(field.value());
        }
        DocumentPart.Spread spread = (DocumentPart.Spread) part;
        String prefixWhen = expression(spread.prefixWhen());
        return spread.alias() + ".." + expression(spread.object())
                + (spread.except().isEmpty() ? "" : " except " + spread.except())
                + (spread.equated().isEmpty() ? "" : " equated " + spread.equated())
                + (prefixWhen.equals("false") ? "" : " prefixed if " + prefixWhen);
    }

    private static String input(Plan plan, Input input) {
        String step = plan.steps().get(input.step()).name();
        return (step.equals(input.alias()) ? step : step + " " + input.alias())
                + (input.record() == null ? "" : " shows " + expression(input.record()));
    }

    private static String pairing(Pairing pairing) {
        if (pairing instanceof Pairing.Interval interval) {
            return "interval " + gap(interval.gap());
        }
        if (pairing instanceof Pairing.OneToOne oneToOne) {
            return "one-to-one " + gap(oneToOne.gap());
        }
        if (pairing instanceof Pairing.Closest closest) {
            return closest.direction() + " " + gap(closest.gap())
                    + (closest.anchor() == null
                            ? ""
                            : " from " + term(closest.anchor()) + " at " + gap(closest.anchorGap()));
        }
        if (pairing instanceof Pairing.SameWindow same) {
            return "window " + gap(same.gap()) + windowing(same.windowing());
        }
        if (pairing instanceof Pairing.TablePerWindow table) {
            return "table " + table.tableInput() + windowing(table.windowing());
        }
        return pairing instanceof Pairing.Table table ? "table " + table.tableInput() : "unbounded";
    }

    private static String gap(Gap gap) {
        return (gap.leastNanos() == Times.START ? "" : Durations.format(gap.leastNanos())) + ".."
                + (gap.mostNanos() == Times.END ? "" : Durations.format(gap.mostNanos()));
    }

    private static String windowing(Windowing windowing) {
        return windowing == null
                ? ""
                : " per " + window(windowing.window())
                        + (windowing.slot() == Windowing.BY_TIME ? "" : " in #" + windowing.slot());
    }

    private static String window(Window window) {
        return Durations.format(window.sizeNanos())
                + (window.hopNanos() == window.sizeNanos() ? "" : "/" + Durations.format(window.hopNanos()))
                + (window.zone().equals(ZoneOffset.UTC) ? "" : " " + window.zone());
    }

    private static String within(long nanos) {
        return nanos == Times.END ? "" : " within " + Durations.format(nanos);
    }

    private static String calls(List<AggregateCall> calls) {
        return "["
                + each(
                        calls,
                        call -> call.function() + "(" + (call.distinct() ? "distinct " : "") + term(call.argument())
                                + ")")
                + "]";
    }

    private static String terms(List<Term> terms) {
        return "[" + each(terms, Outline::term) + "]";
    }

    private static String term(Term term) {
        return expression(term.expression());
    }

    private static <T> String each(List<T> items, Function<T, String> show) {
        return items.stream().map(show).collect(joining(", "));
    }
}
