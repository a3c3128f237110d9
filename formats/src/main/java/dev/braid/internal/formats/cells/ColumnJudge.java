package dev.braid.internal.formats.cells;

import static dev.braid.internal.formats.cells.ColumnReading.NO_MARK;

import dev.braid.connector.Findings;
import dev.braid.connector.Findings.Question;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.SpelledDate;
import dev.braid.internal.core.time.SpelledDate.Order;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Decides how one column is read. The user's word counts first, then the column's own cells, then the other columns. */
final class ColumnJudge {
    /** What all the columns together show. */
    record Habits(
            char separator,
            boolean usesPoint,
            boolean usesComma,
            @Nullable Order order) {}

    private static final List<String> DATE_WORDS =
            List.of("date", "datum", "fecha", "day", "when", "due", "created", "timestamp", "datetime");

    private final String name;
    private final ColumnEvidence evidence;
    private final NumberEvidence numbers;
    private final Habits habits;
    private final CellOptions options;
    private final char mark;

    ColumnJudge(String name, ColumnEvidence evidence, Habits habits, CellOptions options) {
        this.name = name;
        this.evidence = evidence;
        this.numbers = evidence.numbers;
        this.habits = habits;
        this.options = options;
        mark = options.decimalMark() != NO_MARK ? options.decimalMark() : evidentMark();
    }

    Verdict verdict() {
        for (String named : options.texts()) {
            if (Spelling.fold(named).equals(Spelling.fold(name))) {
                return text(null);
            }
        }
        for (String named : options.serialDates()) {
            if (Spelling.fold(named).equals(Spelling.fold(name))) {
                boolean withTime = numbers.ownMark() != NO_MARK;
                ColumnReading serials = new ColumnReading.SerialDates(mark, withTime);
                return verdict(withTime ? Findings.Type.DATETIME : Findings.Type.DATE, serials, null, null);
            }
        }
        if (evidence.values == 0) {
            // With no number beside it, "NA" may be a name.
            return evidence.hasNoNumberWord
                    ? text(null)
                    : verdict(Findings.Type.EMPTY, new ColumnReading.Numbers(mark, "", false), null, null);
        }
        if (evidence.isMostlyDates()) {
            return ofDates(evidence.dates);
        }
        if (numbers.areCodes()
                && !numbers.allResembleAddresses
                && numbers.typed != null
                && evidence.notANumber == null) {
            return text(question(
                    "stays text, since " + numbers.typed.describe()
                            + " may be a code. If these are amounts, declare it DECIMAL or use to_decimal().",
                    ""));
        }
        return evidence.isMostlyNumbers() ? ofNumbers() : text(aboutPadding());
    }

    private char evidentMark() {
        if (numbers.needsPoint != null || numbers.needsComma != null) {
            // Beside decimal points in a file of commas, "1,2" is as likely a list.
            boolean mayBeList = numbers.needsComma != null && habits.usesPoint() && habits.separator() == ',';
            return mayBeList ? NO_MARK : numbers.ownMark();
        }
        if (habits.usesPoint() == habits.usesComma()) {
            return NO_MARK;
        }
        boolean isPlainAmongCommas = habits.separator() == ',' && numbers.typed == null && numbers.ambiguous != null;
        return habits.usesPoint() ? '.' : isPlainAmongCommas ? NO_MARK : ',';
    }

    private Verdict ofNumbers() {
        Sighting misfit = mark == ',' ? numbers.needsPoint : mark == '.' ? numbers.needsComma : null;
        misfit = evidence.notANumber != null ? evidence.notANumber : misfit;
        if (misfit != null) {
            // Text that spells a plain number works as one, so only other spellings are worth a warning.
            return text(numbers.typed == null ? aboutPadding() : aboutMisfit(misfit));
        }
        if (numbers.otherCurrency != null) {
            return text(question(
                    "stays text, since it has amounts in " + numbers.currency + " and "
                            + numbers.otherCurrency.describe() + ". To read the figures alone, use to_decimal().",
                    ""));
        }
        Question question = aboutSerials();
        if (mark == NO_MARK && numbers.needsComma != null) {
            return text(aboutMark(
                    "stays text, since the file has decimal points and also " + numbers.needsComma.describe() + "."));
        }
        if (mark == NO_MARK && numbers.ambiguous != null) {
            String doubt = "nothing shows whether the mark in " + numbers.ambiguous.describe()
                    + " is a decimal mark or separates thousands.";
            if (numbers.ambiguousIsTyped) {
                return text(aboutMark("stays text, since " + doubt));
            }
            if (habits.separator() == ';' || habits.usesComma()) {
                question = aboutMark("is read with a decimal point, but " + doubt);
            }
        }
        if (options.decimalMark() == NO_MARK
                && habits.separator() == ','
                && numbers.needsComma != null
                && numbers.allResembleLists) {
            question = aboutMark("is read with a decimal comma, but " + numbers.needsComma.describe()
                    + " may be a list, which a decimal point would leave as typed.");
        }
        Sighting spelling = numbers.typed == null && mark == ',' ? numbers.ambiguous : numbers.typed;
        return verdict(
                Findings.Type.NUMBER, new ColumnReading.Numbers(mark, numbers.currency, true), spelling, question);
    }

    private Verdict ofDates(DateEvidence dates) {
        Findings.Type type = dates.hasTime ? Findings.Type.DATETIME : Findings.Type.DATE;
        if (dates.typed == null) {
            return verdict(type, ColumnReading.TEXT, null, null);
        }
        if (options.keepsDates()) {
            return text(null);
        }
        Order order = options.dateOrder() != null ? options.dateOrder() : dates.ownOrder();
        if (order == null && dates.needsDayFirst != null && dates.needsMonthFirst != null) {
            return text(aboutOrder("stays as typed, since it has both " + dates.needsDayFirst.describe() + " and "
                    + dates.needsMonthFirst.describe() + "."));
        }
        order = order != null ? order : habits.order();
        if (order == null && dates.ambiguous != null) {
            return text(aboutOrder("stays as typed, since nothing shows whether the day or the month comes first in "
                    + dates.ambiguous.describe() + "."));
        }
        Sighting misfit = order == Order.DAY_FIRST ? dates.needsMonthFirst : dates.needsDayFirst;
        Question question = null;
        if (misfit != null) {
            question = aboutOrder(
                    "has dates that do not fit DATE_ORDER and stay as typed, such as " + misfit.describe() + ".");
        } else if (dates.shortYear != null && options.dateOrder() == null) {
            question = question(
                    "has years of two digits, as in " + dates.shortYear.describe()
                            + ". They are taken to come last, and"
                            + " to lie between " + SpelledDate.FIRST_SHORT_YEAR + " and "
                            + (SpelledDate.FIRST_SHORT_YEAR + 99) + ". If not, set DATES=\"keep\".",
                    "DATES",
                    "keep");
        }
        return verdict(type, new ColumnReading.Dates(dates.needsOrder() ? order : null), dates.typed, question);
    }

    private Question aboutMark(String problem) {
        return question(problem + " Set DECIMAL=\".\" or DECIMAL=\",\".", "DECIMAL", ".", ",");
    }

    private Question aboutOrder(String problem) {
        return question(problem + " Set DATE_ORDER=\"dmy\" or DATE_ORDER=\"mdy\".", "DATE_ORDER", "dmy", "mdy");
    }

    private Question aboutMisfit(Sighting misfit) {
        return question(
                "stays text, since " + misfit.describe()
                        + " is not a number as the others are. To read those, declare it DECIMAL or use to_decimal().",
                "");
    }

    private @Nullable Question aboutPadding() {
        if (evidence.paddedText == null) {
            return null;
        }
        return question(
                "has spaces around some values, such as " + evidence.paddedText.describe()
                        + ". They count in comparisons; TRIM=\"true\" removes them.",
                "TRIM",
                "true",
                "false");
    }

    private @Nullable Question aboutSerials() {
        if (!numbers.allResembleSerials || !isNamedLikeDates()) {
            return null;
        }
        return question(
                "is read as numbers, but they look like a spreadsheet's dates. If they are, set SERIAL_DATES=\"" + name
                        + "\".",
                "SERIAL_DATES",
                name);
    }

    private boolean isNamedLikeDates() {
        int start = 0;
        for (int at = 1; at <= name.length(); at++) {
            boolean endsWord = at == name.length()
                    || !Character.isLetter(name.charAt(at))
                    || (Character.isUpperCase(name.charAt(at)) && !Character.isUpperCase(name.charAt(at - 1)))
                    || !Character.isLetter(name.charAt(at - 1));
            if (endsWord) {
                if (DATE_WORDS.contains(name.substring(start, at).toLowerCase(Locale.ROOT))) {
                    return true;
                }
                start = at;
            }
        }
        return false;
    }

    private Question question(String predicate, String property, String... answers) {
        return new Question(name, "the column '" + name + "' " + predicate, property, List.of(answers));
    }

    private Verdict text(@Nullable Question question) {
        return verdict(Findings.Type.TEXT, ColumnReading.TEXT, null, question);
    }

    private Verdict verdict(
            Findings.Type type, ColumnReading reading, @Nullable Sighting spelling, @Nullable Question question) {
        return new Verdict(
                type,
                reading,
                new ColumnReading.Numbers(mark, null, true),
                spelling == null ? null : spelling.text(),
                question);
    }
}
