package dev.braid.internal.runtime.model;

import static dev.braid.internal.core.plan.Join.LEFT;
import static dev.braid.internal.core.plan.Join.RIGHT;

import dev.braid.internal.core.expression.Term;
import dev.braid.internal.core.plan.Gap;
import dev.braid.internal.core.plan.Join;
import dev.braid.internal.core.plan.Pairing;
import dev.braid.internal.core.plan.Windowing;
import dev.braid.internal.core.tally.Outcome;
import dev.braid.internal.runtime.harness.Fact;
import dev.braid.internal.runtime.harness.Terms;
import dev.braid.row.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The meaning of each kind of join. */
final class JoinModel {
    private static final int NO_TABLE = -1;

    /** A record of one side, and what has happened to it. */
    private static final class Member {
        final int side;
        final Fact fact;
        List<String> key;
        boolean matched;
        boolean failed;

        Member(int side, Fact fact) {
            this.side = side;
            this.fact = fact;
        }

        long time() {
            return fact.time();
        }
    }

    private final Join join;
    private final int[] widths;
    private final Answer answer;
    private final List<Member> members = new ArrayList<>();
    private int table = NO_TABLE;
    private Long windowEnd;

    JoinModel(Join join, int[] widths, Answer answer) {
        this.join = join;
        this.widths = widths;
        this.answer = answer;
    }

    void run(List<Fact> lefts, List<Fact> rights) {
        Pairing pairing = join.pairing();
        if (pairing instanceof Pairing.Interval interval) {
            allPairs(timed(LEFT, lefts), timed(RIGHT, rights), LEFT, interval.gap());
        } else if (pairing instanceof Pairing.OneToOne oneToOne) {
            oneToOne(timed(LEFT, lefts), timed(RIGHT, rights), oneToOne.gap());
        } else if (pairing instanceof Pairing.Closest closest) {
            closest(timed(LEFT, lefts), timed(RIGHT, rights), closest);
        } else if (pairing instanceof Pairing.SameWindow window) {
            windowed(List.of(lefts, rights), window.windowing(), window.gap());
        } else if (pairing instanceof Pairing.TablePerWindow perWindow) {
            table = perWindow.tableInput();
            windowed(List.of(lefts, rights), perWindow.windowing(), Gap.ANY);
        } else if (pairing instanceof Pairing.Table lookUp) {
            table = lookUp.tableInput();
            allPairs(admit(LEFT, lefts), admit(RIGHT, rights), 1 - table, Gap.ANY);
        } else {
            allPairs(admit(LEFT, lefts), admit(RIGHT, rights), LEFT, Gap.ANY);
        }
        members.forEach(member -> answer.count(member.side, outcome(member)));
    }

    /** In the order of the outer side, with the other side's unmatched rows last. */
    private void allPairs(List<Member> lefts, List<Member> rights, int outerSide, Gap gap) {
        List<Member> inners = outerSide == LEFT ? rights : lefts;
        Set<Member> paired = new HashSet<>();
        for (Member outer : outerSide == LEFT ? lefts : rights) {
            for (Member inner : inners) {
                if (satisfy(outer, inner, gap)) {
                    emitPair(outer, inner);
                    paired.addAll(List.of(outer, inner));
                }
            }
            if (!paired.contains(outer)) {
                emitAlone(outer);
            }
        }
        inners.stream().filter(inner -> !paired.contains(inner)).forEach(this::emitAlone);
    }

    private void oneToOne(List<Member> lefts, List<Member> rights, Gap gap) {
        List<Member> both = Stream.concat(lefts.stream(), rights.stream())
                .sorted(Comparator.comparingLong(Member::time))
                .toList();
        for (int index = 0; index < both.size(); index++) {
            Member member = both.get(index);
            for (Member earlier : both.subList(0, index)) {
                if (earlier.side != member.side && !earlier.matched && satisfy(member, earlier, gap)) {
                    emitPair(member, earlier);
                    break;
                }
            }
        }
        both.stream().filter(member -> !member.matched).forEach(this::emitAlone);
    }

    /** Candidates are tried closest first, so {@code ON} cannot fail for one that is further than the partner. */
    private void closest(List<Member> lefts, List<Member> rights, Pairing.Closest closest) {
        for (Member left : lefts) {
            Long from = closest.anchor() == null
                    ? Long.valueOf(left.time())
                    : (Long) Meaning.evaluate(closest.anchor(), left.fact);
            if (from == null) {
                left.key = null;
            } else {
                byCloseness(rights, from, closest).stream()
                        .filter(right -> satisfy(left, right, Gap.ANY))
                        .findFirst()
                        .ifPresent(right -> emitPair(left, right));
            }
            if (!left.matched) {
                emitAlone(left);
            }
        }
    }

    /** Of two equally close, the earlier; of two with one time, the last if looking back and else the first. */
    private static List<Member> byCloseness(List<Member> rights, long from, Pairing.Closest closest) {
        boolean forwardOnly = closest.direction() == Pairing.Closest.Direction.FORWARD;
        return rights.stream()
                .filter(right -> isWithin(right.time() - from, closest.gap()))
                .sorted(Comparator.<Member>comparingLong(right -> Math.abs(right.time() - from))
                        .thenComparingLong(Member::time)
                        .thenComparingInt(
                                right -> (forwardOnly || right.time() > from ? 1 : -1) * rights.indexOf(right)))
                .toList();
    }

    private void windowed(List<List<Fact>> inputs, Windowing windowing, Gap gap) {
        Windowing[] windowings = {windowing, table == NO_TABLE ? Terms.inSlot(windowing, Windowing.BY_TIME) : windowing
        };
        Set<Long> ends = new TreeSet<>();
        for (int side = LEFT; side <= RIGHT; side++) {
            if (side == table) {
                admit(side, inputs.get(side));
            } else {
                List<Fact> placed = answer.inWindows(side, inputs.get(side), windowings[side]);
                admit(side, placed);
                ends.addAll(Meaning.byWindow(placed, windowings[side]).keySet());
            }
        }
        for (Long end : ends) {
            windowEnd = end;
            int outerSide = join.type() == Join.Type.RIGHT ? RIGHT : LEFT;
            allPairs(inWindow(LEFT, windowings[LEFT]), inWindow(RIGHT, windowings[RIGHT]), outerSide, gap);
        }
    }

    private List<Member> inWindow(int side, Windowing windowing) {
        return members.stream()
                .filter(member -> member.side == side)
                .filter(member -> side == table
                        || Meaning.windowsOf(member.fact, windowing).contains(windowEnd))
                .toList();
    }

    private List<Member> timed(int side, List<Fact> facts) {
        return admit(side, answer.inTimeOrder(side, facts));
    }

    private List<Member> admit(int side, List<Fact> facts) {
        List<Term> key = side == LEFT ? join.leftKey() : join.rightKey();
        List<Member> admitted = new ArrayList<>();
        for (Fact fact : facts) {
            Member member = new Member(side, fact);
            member.failed = Meaning.anyFails(key, fact);
            if (!member.failed && !Meaning.key(key, fact).contains(null)) {
                member.key = Meaning.key(key, fact);
            }
            admitted.add(member);
        }
        members.addAll(admitted);
        return admitted;
    }

    private boolean satisfy(Member one, Member other, Gap gap) {
        Member left = one.side == LEFT ? one : other;
        Member right = one.side == LEFT ? other : one;
        if (left.key == null || !left.key.equals(right.key) || !isWithin(right.time() - left.time(), gap)) {
            return false;
        }
        try {
            return join.condition() == null || Meaning.holds(join.condition(), row(left.fact, right.fact));
        } catch (ArithmeticException e) {
            left.failed = true;
            right.failed = true;
            return false;
        }
    }

    private static boolean isWithin(long difference, Gap gap) {
        return gap.leastNanos() <= difference && difference <= gap.mostNanos();
    }

    private void emitPair(Member one, Member other) {
        one.matched = true;
        other.matched = true;
        answer.rows().add(one.side == LEFT ? row(one.fact, other.fact) : row(other.fact, one.fact));
    }

    private void emitAlone(Member member) {
        Join.Type own = member.side == LEFT ? Join.Type.LEFT : Join.Type.RIGHT;
        if (join.type() == own || join.type() == Join.Type.FULL) {
            answer.rows().add(member.side == LEFT ? row(member.fact, null) : row(null, member.fact));
        }
    }

    /** It has its left's time, else its right's; a table has none to give, but a window does. */
    private Fact row(Fact left, Fact right) {
        List<Object> cells = new ArrayList<>(Meaning.cellsOrNulls(left, widths[LEFT]));
        cells.addAll(Meaning.cellsOrNulls(right, widths[RIGHT]));
        Fact timed = left != null && table != LEFT ? left : table == RIGHT ? null : right;
        Fact row = timed != null
                ? new Fact(timed.time(), timed.late(), cells)
                : new Fact(windowEnd == null ? Row.NO_TIME : windowEnd - 1, false, cells);
        return windowEnd == null ? row : row.with(windowEnd);
    }

    private static Outcome outcome(Member member) {
        if (member.matched) {
            return Outcome.MATCHED;
        }
        if (member.failed) {
            return Outcome.FAILED;
        }
        return member.key == null ? Outcome.NO_KEY : Outcome.UNMATCHED;
    }
}
