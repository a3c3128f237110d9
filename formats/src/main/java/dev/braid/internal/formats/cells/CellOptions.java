package dev.braid.internal.formats.cells;

import dev.braid.internal.core.time.SpelledDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about numbers and dates.
 *
 * @param decimalMark {@code DECIMAL}, or {@link ColumnReading#NO_MARK}
 * @param dateOrder {@code DATE_ORDER}
 * @param keepsDates whether {@code DATES="keep"}
 * @param serialDates the columns that {@code SERIAL_DATES} names
 * @param texts those that {@code TEXT_COLUMNS} names
 */
public record CellOptions(
        char decimalMark,
        SpelledDate.@Nullable Order dateOrder,
        boolean keepsDates,
        List<String> serialDates,
        List<String> texts) {}
