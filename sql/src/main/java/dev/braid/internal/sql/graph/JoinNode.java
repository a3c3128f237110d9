package dev.braid.internal.sql.graph;

import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Windowing;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A join. It is made before its condition is bound, because the condition reads its cells. */
public final class JoinNode extends CombiningNode {
    private final int windowCell;
    private @Nullable Join join;
    private boolean link;

    public JoinNode(Graph graph, Edge left, Edge right) {
        super(graph, List.of(left, right));
        this.windowCell = graph.newCell("window");
    }

    /** Says what the join does. The condition reads this node's cells, and all else its input's. */
    public void define(Join definition) {
        join = definition;
    }

    /** Makes it a link of a {@link JoinsInWindowsNode}, and no step of its own. Its {@link #windowCell} is then never null. */
    public void makeLink() {
        link = true;
    }

    public boolean isLink() {
        return link;
    }

    /** Whether the pairing adds the {@link #windowCell}. */
    public boolean addsWindow() {
        return windowing() != null;
    }

    public int windowCell() {
        return windowCell;
    }

    @Override
    void demand() {
        Join defined = Objects.requireNonNull(join);
        if (defined.condition() != null) {
            use(defined.condition().expression());
        }
        demandLiftedCells();
        input(Join.LEFT).useAll(defined.leftKey());
        input(Join.RIGHT).useAll(defined.rightKey());
        input(Join.LEFT).useWindow(windowing());
        if (defined.pairing() instanceof Pairing.Closest closest && closest.anchor() != null) {
            input(Join.LEFT).use(closest.anchor().expression());
        }
    }

    @Override
    boolean arrange() {
        appendSide(Join.LEFT);
        appendSide(Join.RIGHT);
        if (addsWindow() || link) {
            append(windowCell);
        }
        return !link;
    }

    @Override
    Join operation() {
        Join defined = Objects.requireNonNull(join);
        return new Join(
                defined.type(),
                placedPairing(defined.pairing()),
                input(Join.LEFT).placed(defined.leftKey()),
                input(Join.RIGHT).placed(defined.rightKey()),
                defined.condition() == null ? null : placed(defined.condition()));
    }

    private Pairing placedPairing(Pairing pairing) {
        Node left = input(Join.LEFT);
        if (pairing instanceof Pairing.SameWindow same) {
            return new Pairing.SameWindow(left.placed(same.windowing()), same.gap());
        }
        if (pairing instanceof Pairing.TablePerWindow table) {
            return new Pairing.TablePerWindow(table.tableInput(), left.placed(table.windowing()));
        }
        if (pairing instanceof Pairing.Closest closest && closest.anchor() != null) {
            return new Pairing.Closest(
                    closest.direction(), closest.gap(), left.placed(closest.anchor()), closest.anchorGap());
        }
        return pairing;
    }

    private @Nullable Windowing windowing() {
        Pairing pairing = Objects.requireNonNull(join).pairing();
        if (pairing instanceof Pairing.SameWindow same) {
            return same.windowing();
        }
        return pairing instanceof Pairing.TablePerWindow table ? table.windowing() : null;
    }
}
