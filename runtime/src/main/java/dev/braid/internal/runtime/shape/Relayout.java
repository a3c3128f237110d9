package dev.braid.internal.runtime.shape;

import dev.braid.error.BraidException;
import dev.braid.internal.core.evaluation.Evaluators;
import dev.braid.internal.core.expression.Evaluator;
import dev.braid.internal.core.expression.Expression;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import dev.braid.row.Stamps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a row that a step held under an earlier plan into what it would hold under this one. A changed filter or
 * projection moves cells to other slots, may want further fields, and gives the sources' steps other indexes.
 */
public final class Relayout implements UnaryOperator<Row> {
    /**
     * How to remake the rows of one input.
     *
     * @param lacking the label of a cell that cannot be made, if any
     */
    private record Recipe(
            int oldWidth,
            BitSet origins,
            List<Expression> cells,
            List<Evaluator> evaluators,
            @Nullable String lacking) {}

    private final List<Recipe> recipes = new ArrayList<>();
    private final IntUnaryOperator newIndexes;
    private final Function<String, BraidException> refusal;
    private final boolean cellsStay;
    private final RowBuilder out = new RowBuilder();

    /**
     * It changes the rows that it is given, which must be copies.
     *
     * @param newIndexes gives the index of a source's step in this plan from that in the earlier
     * @param refusal makes the error for a row that cannot be remade, from a phrase
     */
    public Relayout(
            PlanShape plan,
            int step,
            Shape earlier,
            IntUnaryOperator newIndexes,
            Function<String, BraidException> refusal) {
        this.newIndexes = newIndexes;
        this.refusal = refusal;
        this.cellsStay = plan.of(step).layouts().equals(earlier.layouts());
        for (int input = 0; !cellsStay && input < earlier.layouts().size(); input++) {
            recipes.add(recipe(
                    earlier.layouts().get(input),
                    plan.heldCells(step).get(input),
                    plan.heldOrigins(step).get(input)));
        }
    }

    @Override
    public Row apply(Row row) {
        Stamps.renumberSources(row, newIndexes);
        List<Stamps.Origin> origins = cellsStay ? List.of() : Stamps.origins(row);
        // A row with neither a stamp nor cells is an operator's own marker.
        if (cellsStay || (origins.isEmpty() && row.width() == 0)) {
            return row;
        }
        Recipe recipe = recipeFor(row, origins);
        if (recipe.lacking() != null) {
            throw refusal.apply("now needs " + recipe.lacking() + ", which the rows that it holds do not have");
        }
        out.restartFrom(row, recipe.cells().size());
        recipe.evaluators().forEach(cell -> cell.write(row, out));
        return out.finish().copy();
    }

    /** A shelf does not say which input a row came by, but its stamp and width nearly always do. */
    private Recipe recipeFor(Row row, List<Stamps.Origin> origins) {
        List<Recipe> fitting = recipes.stream()
                .filter(recipe -> recipe.oldWidth() == row.width()
                        && origins.stream().allMatch(origin -> recipe.origins().get(origin.source())))
                .toList();
        if (fitting.stream().map(Recipe::cells).distinct().count() != 1) {
            throw refusal.apply("now needs other columns than it did of the rows that it holds");
        }
        return fitting.get(0);
    }

    private static Recipe recipe(List<String> oldIds, List<Cell> wanted, BitSet origins) {
        List<Expression> cells = new ArrayList<>();
        for (Cell cell : wanted) {
            Cell.Member member = cell.member();
            if (oldIds.contains(cell.id())) {
                cells.add(new Expression.Column(oldIds.indexOf(cell.id())));
            } else if (member != null && oldIds.contains(member.recordId())) {
                Expression record = new Expression.Column(oldIds.indexOf(member.recordId()));
                cells.add(new Expression.Call("->", record, new Expression.Literal(member.name())));
            } else {
                return new Recipe(oldIds.size(), origins, cells, List.of(), cell.label());
            }
        }
        return new Recipe(
                oldIds.size(),
                origins,
                cells,
                cells.stream().map(Evaluators::compile).toList(),
                null);
    }
}
