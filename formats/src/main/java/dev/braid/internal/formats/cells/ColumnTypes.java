package dev.braid.internal.formats.cells;

import dev.braid.internal.core.time.SpelledDate.Order;
import java.util.ArrayList;
import java.util.List;

/** Finds what some columns hold, from the first rows that have each. What one leaves open, the others may settle. */
public final class ColumnTypes {
    private final List<String> names;
    private final ColumnEvidence[] columns;
    private final JudgedCell cell = new JudgedCell();

    public ColumnTypes(List<String> names) {
        this.names = names;
        columns = new ColumnEvidence[names.size()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = new ColumnEvidence();
        }
    }

    /** Whether more cells of this column could change anything. */
    public boolean wantsMore(int column) {
        return columns[column].isOpen();
    }

    /** Says where the cells that follow are. */
    public void startRow(String file, long line) {
        cell.file = file;
        cell.line = line;
    }

    /** Judges a cell, which may be empty. A byte that is no part of a number must follow it. */
    public void observe(int column, byte[] bytes, int from, int to) {
        if (!columns[column].takesAsUsual(bytes, from, to)) {
            cell.moveTo(bytes, from, to);
            columns[column].observe(cell);
        }
    }

    /** One for each column. The separator hints at the decimal mark. */
    public List<Verdict> verdicts(CellOptions options, char separator) {
        boolean point = false;
        boolean comma = false;
        boolean dayFirst = false;
        boolean monthFirst = false;
        for (ColumnEvidence column : columns) {
            if (column.notANumber == null && column.isMostlyNumbers()) {
                point |= column.numbers.needsPoint != null;
                comma |= column.numbers.needsComma != null;
            } else if (column.isMostlyDates()) {
                dayFirst |= column.dates.needsDayFirst != null;
                monthFirst |= column.dates.needsMonthFirst != null;
            }
        }
        Order order = dayFirst == monthFirst ? null : dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST;
        ColumnJudge.Habits habits = new ColumnJudge.Habits(separator, point, comma, order);
        List<Verdict> verdicts = new ArrayList<>();
        for (int column = 0; column < columns.length; column++) {
            verdicts.add(new ColumnJudge(names.get(column), columns[column], habits, options).verdict());
        }
        return verdicts;
    }
}
