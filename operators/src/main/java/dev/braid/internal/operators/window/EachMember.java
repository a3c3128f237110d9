package dev.braid.internal.operators.window;

import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.function.Supplier;

/** Gives out every row of each window. A row counts as passed when it first comes out. */
final class EachMember implements Audience {
    private static final int GIVEN = 1;

    private final Context context;
    private final boolean timed;
    private final RowBuilder out = new RowBuilder();

    EachMember(Context context, boolean timed) {
        this.context = context;
        this.timed = timed;
    }

    @Override
    public void onWindow(Closed window, Supplier<Shelf.Cursor> members) {
        Row cells = window.cells();
        for (Shelf.Cursor member = members.get(); member.next(); ) {
            Row row = member.row();
            out.restart(row.width() + cells.width(), window.time(), false);
            out.stampRank(window.time());
            out.stampRank(window.number());
            out.stampRank(timed ? row.time() : 0);
            out.stampLike(row);
            out.addCells(row, row.width());
            out.addCells(cells, cells.width());
            countOnce(member, Outcome.PASSED);
            member.mark(GIVEN);
            context.emit(out.finish());
        }
    }

    @Override
    public void onLeaving(Shelf.Held member, Outcome ifUnused) {
        countOnce(member, ifUnused);
    }

    private void countOnce(Shelf.Held member, Outcome outcome) {
        if (member.marks() != GIVEN) {
            context.count(0, outcome);
        }
    }
}
