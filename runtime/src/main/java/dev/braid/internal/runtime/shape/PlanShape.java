package dev.braid.internal.runtime.shape;

import dev.braid.internal.core.plan.Input;
import dev.braid.internal.core.plan.Operation;
import dev.braid.internal.core.plan.Plan;
import dev.braid.internal.core.plan.Scan;
import dev.braid.internal.core.plan.Step;
import dev.braid.internal.operators.api.CustomCode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The shape of each step of a plan. */
public final class PlanShape {
    private final Plan plan;
    private final List<List<Cell>> cells = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();

    public PlanShape(Plan plan, CustomCode code) {
        this.plan = plan;
        for (Step step : plan.steps()) {
            List<List<Cell>> inputs = inputCells(step);
            cells.add(Cells.of(step, inputs, code.decoder(step.name()) != null));
            SortedMap<String, String> aspects = new TreeMap<>(step.operation().accept(new Aspects(inputs)));
            if (!aspects.isEmpty() && !inputs.isEmpty()) {
                aspects.put("inputs", Digests.of(upstreamNames(step)));
                aspects.put("table's filter", Digests.of(tableFilters(step)));
            }
            List<List<String>> layouts = aspects.isEmpty()
                    ? List.of()
                    : heldCells(shapes.size()).stream()
                            .map(layout -> layout.stream().map(Cell::id).toList())
                            .toList();
            List<String> surroundings =
                    aspects.isEmpty() || inputs.isEmpty() ? List.of() : Surroundings.of(plan, shapes.size());
            shapes.add(new Shape(step.operation().kind(), aspects, layouts, surroundings));
        }
    }

    public Shape of(int step) {
        return shapes.get(step);
    }

    /** The cells of the rows that the step may hold, for each input. */
    List<List<Cell>> heldCells(int index) {
        Step step = plan.steps().get(index);
        return step.operation() instanceof Scan ? List.of(cells.get(index)) : inputCells(step);
    }

    /** The steps that the rows of each of {@link #heldCells} have come through. */
    List<BitSet> heldOrigins(int index) {
        Step step = plan.steps().get(index);
        List<Input> inputs = step.operation() instanceof Scan ? List.of(new Input(index, "", null)) : step.inputs();
        return inputs.stream().map(input -> plan.upstreamOf(List.of(input))).toList();
    }

    private List<List<Cell>> inputCells(Step step) {
        return step.inputs().stream().map(input -> cells.get(input.step())).toList();
    }

    /** For each input, the sources and the steps with state that decide its rows' times. */
    private List<List<String>> upstreamNames(Step step) {
        return step.inputs().stream()
                .map(input -> plan.upstreamOf(List.of(input)).stream()
                        .filter(earlier -> shapes.get(earlier).hasState())
                        .mapToObj(earlier -> plan.steps().get(earlier).name())
                        .sorted()
                        .toList())
                .toList();
    }

    /** A table is not read again, so the rows that one of its filters left out are gone. */
    private List<String> tableFilters(Step step) {
        List<String> filters = new ArrayList<>();
        for (int input = 0; input < step.inputs().size(); input++) {
            if (step.operation().isTable(input)) {
                plan.upstreamOf(List.of(step.inputs().get(input))).stream().forEach(index -> {
                    Step earlier = plan.steps().get(index);
                    if (earlier.operation() instanceof Operation.Filter filter) {
                        filters.add(Digests.of(filter, inputCells(earlier).get(0)));
                    }
                });
            }
        }
        return filters;
    }
}
