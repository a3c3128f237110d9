package dev.braid.internal.formats.cells;

import dev.braid.internal.core.bytes.ByteOutput;
import dev.braid.internal.core.time.SpelledDate;
import dev.braid.row.CellType;
import dev.braid.row.RowBuilder;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Gives numbers and dates the spelling that a tidy file has. For one thread at a time. */
public final class Respeller {
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** The serial number of 1 January 1970. */
    private static final long EPOCH_SERIAL = 25_569;

    /** Spreadsheets disagree on the days before 1 March 1900. */
    private static final long FIRST_SERIAL = 61;

    private static final long LAST_SERIAL = 2_958_465;

    private final TypedNumber number = new TypedNumber();
    private final SpelledDate date = new SpelledDate();
    private final ByteOutput spelled = new ByteOutput(40);

    /** Adds a cell, unless it does not fit the reading. A byte that is no part of a number must follow it. */
    public boolean add(ColumnReading reading, byte[] bytes, int cellStart, int cellEnd, RowBuilder row) {
        int from = Padding.start(bytes, cellStart, cellEnd);
        int to = Padding.end(bytes, from, cellEnd);
        if (reading instanceof ColumnReading.Numbers numbers) {
            return addNumber(numbers, bytes, from, to, row);
        }
        if (reading instanceof ColumnReading.Dates dates) {
            return addDate(dates, bytes, from, to, row);
        }
        return reading instanceof ColumnReading.SerialDates serials && addSerial(serials, bytes, from, to, row);
    }

    /**
     * Of a cell that did not fit: whether it is spelled the other way round, so that its neighbours, which fit either way,
     * may have been misread.
     */
    public boolean contradicts(ColumnReading reading, byte[] bytes, int cellStart, int cellEnd) {
        int from = Padding.start(bytes, cellStart, cellEnd);
        int to = Padding.end(bytes, from, cellEnd);
        if (reading instanceof ColumnReading.Numbers numbers) {
            char mark = numbers.decimalMark();
            return mark != ColumnReading.NO_MARK
                    && numbers.takesCodes()
                    && number.read(bytes, from, to)
                    && !number.spell(mark)
                    && number.spell(mark == ',' ? '.' : ',');
        }
        return reading instanceof ColumnReading.Dates dates
                && dates.order() != null
                && date.read(bytes, from, to)
                && date.needsOrder()
                && date.exists(SpelledDate.Order.DAY_FIRST) != date.exists(SpelledDate.Order.MONTH_FIRST);
    }

    private boolean addNumber(ColumnReading.Numbers reading, byte[] bytes, int from, int to, RowBuilder row) {
        if (from == to || NumericCells.meansNoNumber(bytes, from, to)) {
            row.add(CellType.NULL, bytes, 0, 0);
            return true;
        }
        char mark = reading.decimalMark();
        boolean isPlain = NumericCells.isNumber(bytes, from, to);
        if (isPlain && (mark != ',' || !NumericCells.hasPoint(bytes, from, to))) {
            row.add(CellType.NUMBER, bytes, from, to);
            return true;
        }
        boolean fits = number.read(bytes, from, to)
                && (reading.currency() == null
                        || number.currency().isEmpty()
                        || number.currency().equals(reading.currency()))
                && (mark == ColumnReading.NO_MARK ? number.spell('.') && number.isBareDigits() : number.spell(mark))
                && (reading.takesCodes() || !number.resemblesCode());
        if (fits) {
            row.add(CellType.NUMBER, number.plain().array(), 0, number.plain().size());
        }
        return fits;
    }

    private boolean addDate(ColumnReading.Dates reading, byte[] bytes, int from, int to, RowBuilder row) {
        SpelledDate.Order order = reading.order();
        if (!date.read(bytes, from, to) || date.isIso() || (order == null && date.needsOrder())) {
            return false;
        }
        order = order == null ? SpelledDate.Order.DAY_FIRST : order;
        if (!date.exists(order)) {
            return false;
        }
        spelled.truncate(0);
        date.write(order, spelled);
        row.add(CellType.PLAIN_TEXT, spelled.array(), 0, spelled.size());
        return true;
    }

    private boolean addSerial(ColumnReading.SerialDates reading, byte[] bytes, int from, int to, RowBuilder row) {
        if (!number.read(bytes, from, to) || !number.spell(reading.decimalMark() == ',' ? ',' : '.')) {
            return false;
        }
        double serial = Double.parseDouble(number.plain().toString());
        if (serial < FIRST_SERIAL || serial > LAST_SERIAL) {
            return false;
        }
        // A spreadsheet shows no more than milliseconds, and a serial's 15 digits hold little more.
        long millis = Math.round((serial - EPOCH_SERIAL) * MILLIS_PER_DAY);
        long millisOfDay = Math.floorMod(millis, MILLIS_PER_DAY);
        String text =
                LocalDate.ofEpochDay(Math.floorDiv(millis, MILLIS_PER_DAY)).toString();
        if (reading.withTime() || millisOfDay > 0) {
            text += " " + DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(millisOfDay * 1_000_000));
        }
        row.addValue(text);
        return true;
    }
}
