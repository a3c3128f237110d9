package dev.braid.internal.operators.join;

import dev.braid.internal.core.key.Key;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.JoinsInWindows;
import dev.braid.internal.core.time.Times;
import dev.braid.internal.operators.api.Context;
import dev.braid.row.Row;
import dev.braid.row.RowBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out a chain of joins over the records of one window, from left to right, hashing one side of each. */
final class WindowChain {
    /** A record of the window, and the marks that it earns there. */
    static final class Member {
        final Row row;
        int marks;

        Member(Row row) {
            this.row = row;
        }
    }

    /** A row of one side of a join, and the records that it is made of. */
    private static final class Combination {
        final Row row;
        final List<Member> members;
        boolean paired;

        Combination(Row row, List<Member> members) {
            this.row = row;
            this.members = members;
        }

        void mark(int marks) {
            members.forEach(member -> member.marks |= marks);
        }
    }

    private record Link(Join.Type type, Gap gap, JoinShape shape, PairMatcher matcher) {}

    private final Context context;
    private final List<Link> links = new ArrayList<>();
    private final RowBuilder out = new RowBuilder();

    WindowChain(List<Join> joins, int[] widths, Context context) {
        this.context = context;
        int leftWidth = widths[0];
        for (Join join : joins) {
            JoinShape shape = new JoinShape(leftWidth, widths[links.size() + 1]);
            links.add(new Link(
                    join.type(),
                    JoinsInWindows.gapOf(join),
                    shape,
                    new PairMatcher(join, JoinedRows.ofStreams(shape, null), context)));
            leftWidth += shape.rightWidth() + 1;
        }
    }

    /** The chain's rows. A record is marked as matched only if one of them has it with another. */
    List<Row> join(List<List<Member>> membersByInput) {
        List<Combination> joined = alone(membersByInput.get(0));
        for (int link = 0; link < links.size(); link++) {
            joined = join(links.get(link), List.of(joined, alone(membersByInput.get(link + 1))));
        }
        List<Row> rows = new ArrayList<>();
        for (Combination combination : joined) {
            combination.mark(combination.members.size() > 1 ? Marks.CAME_OUT | Marks.MATCHED : Marks.CAME_OUT);
            rows.add(combination.row);
        }
        return rows;
    }

    private static List<Combination> alone(List<Member> members) {
        return members.stream()
                .map(member -> new Combination(member.row, List.of(member)))
                .toList();
    }

    /** In the order of the driving side (the right in a right join, else the left), with the other's unmatched rows last. */
    private List<Combination> join(Link link, List<List<Combination>> sides) {
        int driving = link.type() == Join.Type.RIGHT ? Join.RIGHT : Join.LEFT;
        int driven = PairMatcher.other(driving);
        Map<Key, List<Combination>> byKey = new HashMap<>();
        for (Combination candidate : sides.get(driven)) {
            Key key = key(link, driven, candidate);
            if (key != null) {
                byKey.computeIfAbsent(key.copy(), unused -> new ArrayList<>()).add(candidate);
            }
        }
        Gap gap = driving == Join.LEFT ? link.gap() : link.gap().reversed();
        List<Combination> joined = new ArrayList<>();
        for (Combination driver : sides.get(driving)) {
            List<Combination> ofKey = byKey.getOrDefault(key(link, driving, driver), List.of());
            for (Combination candidate : gap.equals(Gap.ANY) ? ofKey : within(gap, driver.row.time(), ofKey)) {
                int earned = link.matcher().test(driving, driver.row, candidate.row);
                if (earned == Marks.MATCHED) {
                    driver.paired = true;
                    candidate.paired = true;
                    joined.add(combine(link, driving, driver, candidate));
                } else {
                    driver.mark(earned);
                    candidate.mark(earned);
                }
            }
            if (!driver.paired && link.type().keeps(driving)) {
                joined.add(combine(link, driving, driver, null));
            }
        }
        for (Combination candidate : sides.get(driven)) {
            if (!candidate.paired && link.type().keeps(driven)) {
                joined.add(combine(link, driven, candidate, null));
            }
        }
        return joined;
    }

    /** Of candidates in time order, those that are near enough to a time. */
    private static List<Combination> within(Gap gap, long time, List<Combination> candidates) {
        int from = countBefore(gap.from(time), candidates);
        return candidates.subList(from, Math.max(from, countBefore(Times.plus(gap.to(time), 1), candidates)));
    }

    private static int countBefore(long time, List<Combination> candidates) {
        int low = 0;
        int high = candidates.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (candidates.get(middle).row.time() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private @Nullable Key key(Link link, int side, Combination combination) {
        Key key = link.matcher().key(side, combination.row);
        if (key == null) {
            String failure = link.matcher().keyFailure(side, combination.row);
            combination.mark(failure == null ? Marks.NO_KEY : Marks.KEY_FAILED);
            if (failure != null) {
                context.warnOnce(combination.row, "ON failed, so this row and any like it do not match: " + failure);
            }
        }
        return key;
    }

    private Combination combine(Link link, int side, Combination own, @Nullable Combination partner) {
        Combination left = side == Join.LEFT ? own : partner;
        Combination right = side == Join.LEFT ? partner : own;
        JoinShape shape = link.shape();
        List<Member> members = new ArrayList<>();
        out.restart(shape.leftWidth() + shape.rightWidth() + 1, (left == null ? own : left).row.time(), false);
        addOrigin(left, members);
        addOrigin(right, members);
        addCells(left, shape.leftWidth());
        addCells(right, shape.rightWidth());
        out.addValue(true);
        return new Combination(out.finish().copy(), members);
    }

    private void addOrigin(@Nullable Combination side, List<Member> members) {
        if (side != null) {
            out.stampLike(side.row);
            members.addAll(side.members);
        }
    }

    private void addCells(@Nullable Combination side, int width) {
        if (side == null) {
            out.addMissing(width);
        } else {
            out.addCells(side.row, width);
        }
    }
}
