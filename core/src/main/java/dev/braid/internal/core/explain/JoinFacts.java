package dev.braid.internal.core.explain;

import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.core.time.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What there is to say about a join. */
final class JoinFacts {
    private final Join join;
    private final Plan plan;
    private final Step step;
    private final String left;
    private final String right;
    private final List<Fact> facts = new ArrayList<>();

    private JoinFacts(Join join, Plan plan, Step step) {
        this.join = join;
        this.plan = plan;
        this.step = step;
        this.left = step.inputs().get(Join.LEFT).alias();
        this.right = step.inputs().get(Join.RIGHT).alias();
    }

    static List<Fact> of(Join join, Plan plan, Step step) {
        JoinFacts describer = new JoinFacts(join, plan, step);
        describer.facts.addAll(ofCondition(join));
        describer.describePairing(join.pairing());
        return describer.facts;
    }

    static List<Fact> ofCondition(Join join) {
        StringJoiner parts = new StringJoiner(" and ").setEmptyValue("none");
        for (int part = 0; part < join.leftKey().size(); part++) {
            parts.add(join.leftKey().get(part).text() + " = "
                    + join.rightKey().get(part).text());
        }
        Fact key = new Fact("key", parts.toString());
        return join.condition() == null
                ? List.of(key)
                : List.of(key, new Fact("also", join.condition().text()));
    }

    /** What is kept of a table. */
    static String table(Plan plan, Input table) {
        return "all of " + table.alias()
                + (plan.isChangingTable(table.step()) ? ", as it stands at each moment" : ", which is read first");
    }

    private void describePairing(Pairing pairing) {
        if (pairing instanceof Pairing.Interval interval) {
            add("time", Wording.gap(interval.gap(), left, right));
            add("keeps", keptWithin(interval.gap()));
        } else if (pairing instanceof Pairing.OneToOne oneToOne) {
            add("time", Wording.gap(oneToOne.gap(), left, right));
            add("picks", "for each row, the earliest free row before it on the other side");
            add("keeps", "while they are free, " + keptWithin(oneToOne.gap()));
        } else if (pairing instanceof Pairing.Closest closest) {
            describeClosest(closest);
        } else if (pairing instanceof Pairing.SameWindow same) {
            add("window", Wording.window(same.windowing().window()));
            if (!same.gap().equals(Gap.ANY)) {
                add("time", Wording.gap(same.gap(), left, right));
            }
            add("keeps", "each row until its last window closes");
        } else if (pairing instanceof Pairing.Table table) {
            add("keeps", table(plan, step.inputs().get(table.tableInput())));
        } else if (pairing instanceof Pairing.TablePerWindow table) {
            add("window", Wording.window(table.windowing().window()));
            add(
                    "keeps",
                    table(plan, step.inputs().get(table.tableInput()))
                            + "; each other row until its last window closes");
        } else {
            add("keeps", "every row until the inputs end");
        }
    }

    private void describeClosest(Pairing.Closest closest) {
        Gap gap = closest.gap();
        add(
                "time",
                Wording.gap(
                        gap, closest.anchor() == null ? left : closest.anchor().text(), right));
        String choice = switch (closest.direction()) {
            case BACK -> "the latest";
            case FORWARD -> "the earliest";
            case EITHER -> "the closest";
        };
        add("picks", choice + " such row of " + right);
        String rights = closest.rightWait() == Times.END && closest.newestAlwaysWins(join)
                ? "the newest row of " + right + " for each key"
                : "each row of " + right + " " + Wording.heldFor(closest.rightWait());
        add("keeps", "each row of " + left + " " + Wording.heldFor(closest.leftWait()) + "; " + rights);
    }

    private String keptWithin(Gap gap) {
        return "each row of " + left + " " + Wording.heldFor(gap.mostNanos()) + "; each row of " + right + " "
                + Wording.heldFor(gap.reversed().mostNanos());
    }

    private void add(String topic, String text) {
        facts.add(new Fact(topic, text));
    }
}
