package dev.braid.internal.diagnosis.search;

import static java.util.Objects.requireNonNull;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.ValueException;
import dev.braid.internal.diagnosis.recording.KeptRows;
import dev.braid.internal.diagnosis.recording.Recording;
import dev.braid.internal.diagnosis.result.Cause;
import dev.braid.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Goes through the rows that a step left with no partner, and finds the cause for each that was asked about. */
public final class MissFinder {
    private final Recording recording;
    private @Nullable List<Link> links;

    public MissFinder(Recording recording) {
        this.recording = recording;
    }

    /** In the order in which they came. */
    public void forEachMiss(int input, Consumer<Finding> action) {
        Term chosen = recording.written().chosen().get(input);
        if (chosen == null) {
            return;
        }
        Evaluator test = Evaluators.compile(chosen);
        KeptRows rows = recording.journal().rows(input);
        for (int number = 0; number < rows.size(); number++) {
            if (rows.hasMissed(number) && holds(test, rows.row(number))) {
                action.accept(find(input, number));
            }
        }
    }

    /** The first miss whose row passes the test. */
    public Optional<Finding> first(int input, Predicate<Row> test) {
        KeptRows rows = recording.journal().rows(input);
        return IntStream.range(0, rows.size())
                .filter(number -> rows.hasMissed(number) && test.test(rows.row(number)))
                .mapToObj(number -> find(input, number))
                .findFirst();
    }

    /** Of the links that it has a part in, it is about one that had no partner for it, if there is one. */
    private Finding find(int input, int number) {
        if (links == null) {
            links = Links.of(recording);
        }
        Finding first = null;
        for (Link link : links) {
            int side = link.input(Join.LEFT) == input ? Join.LEFT : Join.RIGHT;
            if (link.input(side) == input) {
                Finding finding = new PartnerSearch(link, side, number).find(links.size() > 1);
                first = first == null || comesBefore(finding, first) ? finding : first;
            }
        }
        Finding found = requireNonNull(first);
        if (recording.journal().rows(input).endedAs(number, Outcome.NO_KEY)) {
            return new Finding(found.link(), found.side(), number, Cause.NO_KEY, null);
        }
        if (found.isFlawless()) {
            boolean lostToAnotherJoin = recording.step().operation() instanceof JoinsInWindows;
            return new Finding(
                    found.link(),
                    found.side(),
                    number,
                    lostToAnotherJoin ? Cause.NO_PARTNER : Cause.NOT_CHOSEN,
                    found.nearest());
        }
        return found;
    }

    private static boolean comesBefore(Finding finding, Finding other) {
        return finding.isFlawless() != other.isFlawless()
                ? other.isFlawless()
                : finding.cause().compareTo(other.cause()) < 0;
    }

    private static boolean holds(Evaluator test, Row row) {
        try {
            return test.test(row);
        } catch (ValueException e) {
            return false;
        }
    }
}
