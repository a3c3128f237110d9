package dev.braid.internal.formats.cells;

import dev.braid.internal.core.time.SpelledDate;
import org.jspecify.annotations.Nullable;

/** How a column's cells become values. A cell that does not fit stays text, as it was typed. */
public sealed interface ColumnReading {
    /** Stands for a decimal mark that nothing has shown. */
    char NO_MARK = 0;

    ColumnReading TEXT = new Text();

    /** As they stand. */
    record Text() implements ColumnReading {}

    /**
     * As numbers.
     *
     * @param decimalMark with {@link #NO_MARK}, only plain numbers and those that need none fit
     * @param currency the one sign that a cell may have, since dropping two would lose something; null for any
     * @param takesCodes whether the like of {@code 612 345 678} fits, which it does only in a column known to be numbers
     */
    record Numbers(char decimalMark, @Nullable String currency, boolean takesCodes) implements ColumnReading {}

    /**
     * As ISO 8601 text.
     *
     * @param order if it is null, a date in which that matters does not fit
     */
    record Dates(SpelledDate.@Nullable Order order) implements ColumnReading {}

    /** As ISO 8601 text, from a spreadsheet's count of days. */
    record SerialDates(char decimalMark, boolean withTime) implements ColumnReading {}
}
