package dev.braid.internal.diagnosis.fix;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.diagnosis.recording.Playback;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Fix;
import dev.braid.internal.operators.api.CustomCode;
import dev.braid.internal.runtime.flow.OperatorNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a step's operator with one change, over the rows that the step was given, and counts what matches. */
final class Rehearsal {
    /** A change can make a join that cost little pair every row with every other. */
    private static final class TooManyPairs extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooManyPairs() {
            super(null, null, false, false);
        }
    }

    private static final long LEAST_PAIRS = 1_000_000;
    private static final int PAIRS_PER_ROW = 8;

    private final Recording recording;
    private final Proposal proposal;
    private final Map<String, Evaluator> countedConditions = new HashMap<>();
    private long pairsLeft;
    private long out;

    /** {@code outNow} is how many rows the step gave as it is. */
    Rehearsal(Recording recording, Proposal proposal, long outNow) {
        this.recording = recording;
        this.proposal = proposal;
        this.pairsLeft = LEAST_PAIRS + PAIRS_PER_ROW * (recording.journal().size() + outNow);
    }

    /** Null if it was given up, because it tried far more pairs than the step has rows. */
    @Nullable
    Fix run() {
        Operation operation = counted(proposal.operation());
        CustomCode code = new CustomCode(Map.of(), Map.of(), countedConditions, Map.of());
        OperatorNode node = recording.workbench().node(recording.step(), operation, code, row -> {
            out++;
            countPair();
        });
        try {
            new Playback(recording.journal(), proposal.nowInTime()).into(node);
        } catch (TooManyPairs e) {
            return null;
        }
        node.checkAccounted();
        Map<String, Long> matched = new LinkedHashMap<>();
        for (int input = 0; input < recording.journal().inputCount(); input++) {
            matched.put(recording.alias(input), node.account(input).of(Outcome.MATCHED));
        }
        return new Fix(proposal.change(), proposal.sql(), proposal.edits(), matched, out);
    }

    private Operation counted(Operation operation) {
        if (operation instanceof JoinsInWindows chain) {
            return new JoinsInWindows(
                    chain.rules(), chain.joins().stream().map(this::counted).toList());
        }
        return operation instanceof Join join ? counted(join) : operation;
    }

    /** Pairs that fail a condition give no row, and so must be counted as they are tried. */
    private Join counted(Join join) {
        if (join.condition() == null) {
            return join;
        }
        Evaluator condition = Evaluators.compile(join.condition());
        String name = String.valueOf(countedConditions.size());
        countedConditions.put(name, pair -> {
            countPair();
            return condition.test(pair);
        });
        Term term = new Term(new Expression.Custom(name), join.condition().text());
        return new Join(join.type(), join.pairing(), join.leftKey(), join.rightKey(), term);
    }

    private void countPair() {
        if (--pairsLeft < 0) {
            throw new TooManyPairs();
        }
    }
}
