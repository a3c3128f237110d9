package dev.braid.internal.runtime.model;

import static dev.braid.internal.runtime.harness.Terms.BY_KEY;
import static dev.braid.internal.runtime.harness.Terms.SIX_BY_VALUE;
import static dev.braid.internal.runtime.harness.Terms.aggregate;
import static dev.braid.internal.runtime.harness.Terms.call;
import static dev.braid.internal.runtime.harness.Terms.column;
import static dev.braid.internal.runtime.harness.Terms.datetime;
import static dev.braid.internal.runtime.harness.Terms.hopping;
import static dev.braid.internal.runtime.harness.Terms.literal;
import static dev.braid.internal.runtime.harness.Terms.tumbling;

import dev.braid.internal.core.expression.AggregateCall;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.AnalyticCall;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Reconcile;
import dev.braid.internal.core.plan.WindowRule;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.runtime.harness.Fact;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Random parts of plans, with bounds small enough that rows often fall exactly on them. */
public final class RandomSteps {
    private final Random random;

    public RandomSteps(Random random) {
        this.random = random;
    }

    @SafeVarargs
    public final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Some gaps lie wholly before or after the row, some are open at one end, and a few are empty. */
    public Gap gap() {
        long least = random.nextInt(14) - 9L;
        long most = least + random.nextInt(12) - 1;
        Gap closed = new Gap(least, most);
        return oneOf(
                closed,
                closed,
                closed,
                Gap.within(random.nextInt(6)),
                new Gap(Times.START, most),
                new Gap(least, Times.END));
    }

    public Windowing windowing() {
        return oneOf(tumbling(1 + random.nextInt(12)), hopping(1 + random.nextInt(12), 1 + random.nextInt(6)));
    }

    long within() {
        return random.nextInt(3) == 0 ? Times.END : random.nextInt(9);
    }

    public List<Term> key() {
        return oneOf(
                BY_KEY,
                BY_KEY,
                BY_KEY,
                List.of(),
                List.of(SIX_BY_VALUE),
                List.of(column(Fact.VALUE), column(Fact.KEY)));
    }

    public Join join(Pairing pairing) {
        return join(pairing, Fact.WIDTH);
    }

    /** A join whose left rows have so many cells, of which the first are a source's. */
    public Join join(Pairing pairing, int leftWidth) {
        Join.Type type =
                pairing instanceof Pairing.Closest ? oneOf(Join.Type.INNER, Join.Type.LEFT) : oneOf(Join.Type.values());
        List<Term> key = key();
        Term right = column(leftWidth + Fact.VALUE);
        Term sound = call(">=", column(Fact.VALUE), right);
        Term failing = call(">=", call("div", column(Fact.VALUE), right), literal(1L));
        return new Join(type, pairing, key, key, oneOf(null, null, sound, failing));
    }

    public Pairing.Closest closest(Pairing.Closest.Direction direction) {
        long near = random.nextInt(2);
        long far = random.nextInt(9);
        Gap gap = switch (direction) {
            case BACK -> new Gap(oneOf(Times.START, -far), -near);
            case FORWARD -> new Gap(near, oneOf(Times.END, far));
            case EITHER -> Gap.within(far);
        };
        Term later = datetime(call("+", column(Fact.TIME), column(Fact.VALUE)));
        Term earlier = datetime(call("-", column(Fact.TIME), column(Fact.VALUE)));
        return oneOf(
                new Pairing.Closest(direction, gap),
                new Pairing.Closest(direction, gap),
                new Pairing.Closest(direction, gap, later, new Gap(0, 3)),
                new Pairing.Closest(direction, gap, earlier, new Gap(-3, 0)));
    }

    List<AggregateCall> aggregates() {
        AggregateCall sum = aggregate("sum", Fact.VALUE);
        return oneOf(
                List.of(sum, aggregate("count", Fact.KEY), aggregate("max", Fact.TIME)),
                List.of(sum, aggregate("collect", Fact.ID)),
                List.of(sum, new AggregateCall("count", column(Fact.VALUE), true)),
                List.of(sum, new AggregateCall("sum", SIX_BY_VALUE, false)));
    }

    Operation.Analytic analytic() {
        List<AnalyticCall> calls = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            AnalyticCall.Function function = oneOf(AnalyticCall.Function.values());
            // The model has no objects.
            function = function == AnalyticCall.Function.CHANGED_COLS ? AnalyticCall.Function.CHANGED_COL : function;
            Term value = oneOf(column(Fact.VALUE), column(Fact.VALUE), SIX_BY_VALUE);
            List<Term> arguments = switch (function) {
                case LATEST, LAG, CHANGED_COL, ROW_NUMBER -> List.of(value);
                case HAD_CHANGED -> oneOf(List.of(value), List.of(value, column(Fact.TIME)));
                default -> List.of(value, oneOf(literal(true), condition()), oneOf(literal(false), condition()));
            };
            // The model has no division that keeps a fraction.
            function = function == AnalyticCall.Function.ACC_AVG ? AnalyticCall.Function.ACC_SUM : function;
            calls.add(new AnalyticCall(
                    function,
                    arguments,
                    1 + random.nextInt(3),
                    random.nextBoolean(),
                    oneOf(null, condition()),
                    function.label()));
        }
        return new Operation.Analytic(key(), calls, random.nextInt(4) > 0);
    }

    Operation slidingWindows() {
        long delay = oneOf(0, random.nextInt(5));
        return new Operation.RecordWindows(
                new WindowRule.Sliding(1 + random.nextInt(6), delay, oneOf(null, condition()), random.nextBoolean()),
                true);
    }

    Operation sessionWindows() {
        return new Operation.RecordWindows(
                new WindowRule.Session(
                        1 + random.nextInt(12), 1 + random.nextInt(4), ZoneOffset.UTC, random.nextBoolean()),
                true);
    }

    Operation countWindows() {
        int size = 1 + random.nextInt(6);
        return new Operation.RecordWindows(new WindowRule.Count(size, 1 + random.nextInt(size)), random.nextInt(4) > 0);
    }

    Operation stateWindows() {
        return new Operation.RecordWindows(
                new WindowRule.State(condition(), oneOf(null, condition()), key()), random.nextInt(4) > 0);
    }

    /** Two or three inputs, of which some may be tables. */
    JoinsInWindows joinsInWindows() {
        WindowRule rule = ((Operation.RecordWindows)
                        oneOf(slidingWindows(), sessionWindows(), countWindows(), stateWindows()))
                .rule();
        int inputs = oneOf(2, 2, 3);
        boolean keyed = rule instanceof WindowRule.State state && !state.key().isEmpty();
        int sureStream = random.nextInt(inputs);
        List<Optional<WindowRule>> rules = new ArrayList<>();
        List<Join> joins = new ArrayList<>();
        for (int input = 0; input < inputs; input++) {
            rules.add(!keyed && input != sureStream && random.nextInt(4) == 0 ? Optional.empty() : Optional.of(rule));
            if (input > 0) {
                Gap gap = input == 1 && !rules.contains(Optional.empty()) ? oneOf(Gap.ANY, gap()) : Gap.ANY;
                joins.add(join(new Pairing.Interval(gap), input * (Fact.WIDTH + 1) - 1));
            }
        }
        return new JoinsInWindows(rules, joins);
    }

    /** One of them fails where the value is 0. */
    private Term condition() {
        return oneOf(
                call(">=", column(Fact.VALUE), literal(2L)),
                call(">=", column(Fact.VALUE), literal(3L)),
                call(">=", literal(0L), column(Fact.VALUE)),
                call(">=", SIX_BY_VALUE, literal(6L)));
    }

    public Operation.Sort sort(Windowing windowing) {
        List<Operation.Sort.Key> keys = new ArrayList<>();
        for (int count = random.nextInt(3); count > 0; count--) {
            Term value = oneOf(column(Fact.VALUE), column(Fact.TIME), SIX_BY_VALUE);
            keys.add(new Operation.Sort.Key(value, random.nextBoolean(), random.nextBoolean()));
        }
        return new Operation.Sort(windowing, keys, oneOf(0L, 1L, 5L, Long.MAX_VALUE));
    }

    Reconcile reconcile() {
        List<Term> key = oneOf(BY_KEY, BY_KEY, List.of(SIX_BY_VALUE), List.of(column(Fact.VALUE), column(Fact.KEY)));
        List<Reconcile.Side> sides = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        List<Term> sums = new ArrayList<>();
        int slot = 0;
        for (int count = oneOf(2, 2, 3); count > 0; count--) {
            List<AggregateCall> aggregates = aggregates();
            sides.add(new Reconcile.Side(key, random.nextBoolean(), aggregates));
            values.add(column(slot + Fact.VALUE));
            sums.add(column(slot + Fact.WIDTH + 1));
            slot += Fact.WIDTH + 1 + aggregates.size();
        }
        List<Reconcile.Comparison> comparisons = List.of(
                new Reconcile.Comparison("value", values, oneOf(null, 1L)), new Reconcile.Comparison("sum", sums, 2L));
        return new Reconcile(sides, comparisons.subList(0, random.nextInt(3)), random.nextBoolean(), within());
    }
}
