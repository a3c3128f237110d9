package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.internal.operators.api.Operator;
import dev.braid.internal.operators.api.Shelf;
import dev.braid.internal.operators.api.Sorter;
import dev.braid.internal.operators.support.Admission;
import dev.braid.internal.operators.support.Placement;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A table join that gives, with each window, the table rows that nothing in the window matched. That takes a pass over
 * the whole table for each window, and so it has one partition: the window's rows are hashed, and the table probes them.
 */
final class TablePerWindowJoin implements Operator {
    /** A row of the closing window. */
    private static final class Member {
        final Row row;
        final List<Row> partners = new ArrayList<>();
        int marks;

        Member(Row row) {
            this.row = row;
        }
    }

    private final Context context;
    private final Placement placement;
    private final JoinedRows rows;
    private final PairMatcher matcher;
    private final int tableInput;
    private final int streamInput;
    private final boolean tableDrives;
    private final Shelf stream;
    private final TableRows table;

    /** The table's unmatched rows that must follow the stream's, in the order in which they were found. */
    private final Sorter<Row> leftOver;

    TablePerWindowJoin(Join join, Pairing.TablePerWindow pairing, boolean changing, JoinShape shape, Context context) {
        this.context = context;
        this.tableInput = pairing.tableInput();
        this.streamInput = PairMatcher.other(tableInput);
        this.tableDrives = (join.type() == Join.Type.RIGHT ? Join.RIGHT : Join.LEFT) == tableInput;
        this.placement = new Placement(pairing.windowing());
        this.rows = JoinedRows.ofTable(shape, tableInput, placement);
        this.matcher = new PairMatcher(join, rows, context);
        this.stream = context.shelf(Shelf.Order.TIME, this::onWindowClosed);
        TableRows.Ending count = (row, marks) -> matcher.count(tableInput, row, marks);
        this.table = new TableRows(context, tableInput, changing, count, count);
        this.leftOver = context.sorter(Sorter.asAdded());
    }

    @Override
    public void onRow(int input, Row row) {
        int marks = matcher.key(input, row) == null ? matcher.keyless(input, row) : Marks.NONE;
        if (input == tableInput) {
            table.add(Key.EMPTY, row, marks);
        } else if (!Admission.refuseUnordered(context, input, row)) {
            placement.holdForFirstWindow(context, stream, input, Key.EMPTY, row, marks);
        }
    }

    @Override
    public void onRetraction(int input, Row row) {
        table.retract(Key.EMPTY, row);
    }

    /** The first of a window's rows to fall due joins the whole window. */
    private void onWindowClosed(Shelf.Due due) {
        if (!Marks.has(due.marks(), Marks.WINDOW_JOINED)) {
            joinWindow(Placement.endOf(due));
        }
        due.mark(due.marks() & ~Marks.WINDOW_JOINED);
        if (!placement.postponeToNextWindow(due)) {
            matcher.count(streamInput, due.row(), due.marks());
        }
    }

    private void joinWindow(long end) {
        rows.inWindow(end);
        List<Member> members = new ArrayList<>();
        Map<Key, List<Member>> byKey = new HashMap<>();
        for (Shelf.Cursor held = rowsBefore(end); held.next(); ) {
            if (Placement.endOf(held) == end) {
                Member member = new Member(held.row());
                members.add(member);
                Key key = matcher.key(streamInput, member.row);
                if (key != null) {
                    byKey.computeIfAbsent(key.copy(), unused -> new ArrayList<>())
                            .add(member);
                }
            }
        }

        probe(byKey);
        for (Member member : members) {
            for (Row partner : member.partners) {
                matcher.emitPair(streamInput, member.row, partner);
            }
            if (!Marks.has(member.marks, Marks.MATCHED)) {
                matcher.emitAloneIfKept(streamInput, member.row);
            }
        }
        for (long index = 0; index < leftOver.size(); index++) {
            matcher.emitAloneIfKept(tableInput, leftOver.get(index));
        }
        leftOver.clear();

        Iterator<Member> inOrder = members.iterator();
        for (Shelf.Cursor held = rowsBefore(end); held.next(); ) {
            if (Placement.endOf(held) == end) {
                Marks.add(held, inOrder.next().marks | Marks.WINDOW_JOINED);
            }
        }
    }

    /** Emits what the table drives, and gathers what is left over. */
    private void probe(Map<Key, List<Member>> byKey) {
        for (Shelf.Cursor held = table.all(Key.EMPTY); held.next(); ) {
            Row row = held.row();
            int marks = Marks.NONE;
            for (Member member : byKey.getOrDefault(matcher.key(tableInput, row), List.of())) {
                int earned = tableDrives
                        ? matcher.match(tableInput, row, member.row)
                        : matcher.test(tableInput, row, member.row);
                if (earned == Marks.MATCHED && !tableDrives) {
                    member.partners.add(row);
                }
                member.marks |= earned;
                marks |= earned;
            }
            Marks.add(held, marks);
            if (!Marks.has(marks, Marks.MATCHED)) {
                if (tableDrives) {
                    matcher.emitAloneIfKept(tableInput, row);
                } else {
                    leftOver.add(row);
                }
            }
        }
    }

    private Shelf.Cursor rowsBefore(long end) {
        return stream.ascending(Key.EMPTY, placement.start(end), Placement.dueAt(end));
    }

    @Override
    public Key partition(int input, Row row) {
        return Key.EMPTY;
    }

    @Override
    public long clock(long[] inputTimes) {
        return table.isReady(inputTimes) ? inputTimes[streamInput] : Times.START;
    }

    @Override
    public long outputTime(long clock) {
        return placement.earliestOpen(clock);
    }
}
