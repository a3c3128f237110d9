package dev.braid.internal.server.canvas.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.core.value.Values;
import dev.braid.internal.runtime.flow.Observer;
import dev.braid.internal.runtime.flow.Positions;
import dev.braid.internal.runtime.flow.Witness;
import dev.braid.row.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps some of the records that each step's inputs left unmatched or set aside. Any thread may look. */
final class MissLog implements Observer {
    private static final int MOST_RECORD_CHARACTERS = 4096;
    private static final int REASON = Operation.Rejects.COLUMNS.indexOf("reason");
    private static final int POSITION = Operation.Rejects.COLUMNS.indexOf("position");
    private static final int RECORD = Operation.Rejects.COLUMNS.indexOf("record");
    private static final int DETAIL = Operation.Rejects.COLUMNS.indexOf("detail");

    /** The record is JSON, or the raw text of one that is malformed. */
    record Entry(String position, String record, String detail) {
        Map<String, Object> toJson() {
            return new LinkedHashMap<>(Map.of("position", position, "record", record, "detail", detail));
        }
    }

    private record Shelf(int step, int input, String outcome) {}

    private final Plan plan;
    private final boolean keepsLatest;
    private final int mostOnAShelf;
    private final Map<Shelf, Deque<Entry>> shelves = new HashMap<>();
    private @Nullable Positions positions;

    MissLog(Plan plan, boolean keepsLatest, int mostOnAShelf) {
        this.plan = plan;
        this.keepsLatest = keepsLatest;
        this.mostOnAShelf = mostOnAShelf;
    }

    synchronized List<Entry> entries(List<NodeSteps.Post> posts, Outcome outcome) {
        return posts.stream()
                .filter(post -> post.outcomes().contains(outcome))
                .flatMap(post -> Stream.ofNullable(shelves.get(new Shelf(post.step(), post.input(), outcome.label()))))
                .flatMap(Deque::stream)
                .toList();
    }

    /** Only while no row moves. */
    String positionOf(Row row) {
        return requireNonNull(positions).of(row);
    }

    @Override
    public void locateBy(Positions known) {
        positions = known;
    }

    @Override
    public Witness witness(int step, int input) {
        List<Input> inputs = plan.steps().get(step).inputs();
        Expression whole = inputs.isEmpty() ? null : inputs.get(input).record();
        Evaluator record = whole == null ? row -> null : Evaluators.compile(whole);
        return new Witness() {
            // An outer join gives such a record out, and so has no reject line for it.
            @Override
            public void ended(Row row, Outcome outcome) {
                if (outcome == Outcome.UNMATCHED || outcome == Outcome.NO_KEY) {
                    String detail = outcome == Outcome.NO_KEY ? "its key is empty" : "it found no partner";
                    keep(
                            new Shelf(step, input, outcome.label()),
                            () -> new Entry(positionOf(row), textOf(record.evaluate(row)), detail));
                }
            }

            @Override
            public Consumer<Row> rejectsReader() {
                return line -> {
                    String reason = String.valueOf(line.value(REASON));
                    if (!reason.equals(Outcome.UNMATCHED.label()) && !reason.equals(Outcome.NO_KEY.label())) {
                        keep(new Shelf(step, input, reason), () -> entryOf(line));
                    }
                };
            }
        };
    }

    private synchronized void keep(Shelf shelf, Supplier<Entry> entry) {
        Deque<Entry> entries = shelves.computeIfAbsent(shelf, unused -> new ArrayDeque<>());
        if (entries.size() == mostOnAShelf && keepsLatest) {
            entries.remove();
        }
        if (entries.size() < mostOnAShelf) {
            entries.add(entry.get());
        }
    }

    private static Entry entryOf(Row line) {
        return new Entry(
                String.valueOf(line.value(POSITION)), textOf(line.value(RECORD)), String.valueOf(line.value(DETAIL)));
    }

    private static String textOf(@Nullable Object record) {
        String text = Values.text(requireNonNullElse(record, Map.of()));
        return text.length() <= MOST_RECORD_CHARACTERS ? text : text.substring(0, MOST_RECORD_CHARACTERS) + "...";
    }
}
