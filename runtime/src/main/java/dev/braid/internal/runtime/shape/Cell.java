package dev.braid.internal.runtime.shape;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one cell of a step's rows holds, in terms that do not depend on its slot.
 *
 * @param id the same in any plan where the cell holds the same
 * @param label how a message names it
 * @param member how it could be read from a whole record, if it is a field of one
 */
record Cell(String id, String label, @Nullable Member member) {
    /** A field of the record that the cell with this id would hold. */
    record Member(String recordId, String name) {}

    Cell(String id, String label) {
        this(id, label, null);
    }

    /** The cell after a step that sets several inputs side by side, which may be the same stream twice. */
    Cell through(int input) {
        return new Cell(
                input + "/" + id,
                label,
                member == null ? null : new Member(input + "/" + member.recordId(), member.name()));
    }

    /** The cell of a merge that has one of these, whichever input the row came from. */
    static Cell oneOf(List<Cell> cells) {
        List<Member> members =
                cells.stream().map(Cell::member).filter(Objects::nonNull).toList();
        boolean oneField = members.size() == cells.size()
                && members.stream().map(Member::name).distinct().count() == 1;
        return new Cell(
                Digests.of(cells.stream().map(Cell::id).toList()),
                cells.get(0).label(),
                oneField
                        ? new Member(
                                Digests.of(
                                        members.stream().map(Member::recordId).toList()),
                                members.get(0).name())
                        : null);
    }
}
