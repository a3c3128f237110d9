package dev.braid.internal.formats.layout;

import java.util.Locale;
import java.util.Set;

/** What one cell's text suggests about its row. */
final class CellWords {
    private static final Set<String> NO_VALUE = Set.of("na", "n/a", "null", "nan", "none", "unknown", "?");

    private static final Set<String> TOTALS = words("total totals subtotal sub-total sum summe gesamt gesamtsumme"
            + " insgesamt totaal totale totalt totales totaux somme suma summa razem итого 合計 合计");

    private static final Set<String> UNITS =
            words("% ‰ ° °c °f degc degf deg k mm cm m km in ft mi m2 m3 m² m³ l ml mg g"
                    + " kg t lb lbs oz ns us µs ms s sec min h hr hrs d days years hz khz mhz rpm v mv kv a ma w kw mw wh kwh mwh"
                    + " j kj n nm pa hpa kpa mpa bar mbar psi db ppm ppb mol mmol µg ug mph kph kb mb gb pcs pieces units count"
                    + " usd eur gbp chf jpy cny inr cad aud sek nok dkk pln utc");

    private CellWords() {}

    /** Whether it is mostly digits, as numbers, amounts and dates are however they are spelled. */
    static boolean isFigure(String cell) {
        int lead = 0;
        for (int at = 0; at < cell.length(); at++) {
            char character = cell.charAt(at);
            // The JDK's tests are slow until they are compiled, and this runs as a job starts.
            if (character < 0x80 ? character >= '0' && character <= '9' : Character.isDigit(character)) {
                lead++;
            } else if (character < 0x80
                    ? (character | 0x20) >= 'a' && (character | 0x20) <= 'z'
                    : Character.isLetter(character)) {
                lead--;
            }
        }
        return lead > 0;
    }

    static boolean isYear(String cell) {
        return cell.length() == 4 && (cell.startsWith("19") || cell.startsWith("20"));
    }

    /** Whether it is what a record has in place of a figure: N/A, a dash, a spreadsheet's error. */
    static boolean standsForNoValue(String cell) {
        return isDashes(cell) || cell.startsWith("#") || NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
    }

    static boolean isDashes(String cell) {
        for (int at = 0; at < cell.length(); at++) {
            if (cell.charAt(at) != '-' && cell.charAt(at) != '=') {
                return false;
            }
        }
        return true;
    }

    static boolean opensComment(String cell) {
        return cell.startsWith("#") || cell.startsWith("//") || cell.startsWith("```");
    }

    /** Such as {@code kg}, {@code $}, {@code m/s} or anything in brackets. */
    static boolean isUnit(String cell) {
        if ((cell.startsWith("[") && cell.endsWith("]")) || (cell.startsWith("(") && cell.endsWith(")"))) {
            return !isFigure(cell);
        }
        if (standsForNoValue(cell)) {
            return false;
        }
        for (String part : cell.toLowerCase(Locale.ROOT).split("/", -1)) {
            boolean isSign = part.length() == 1 && Character.getType(part.charAt(0)) == Character.CURRENCY_SYMBOL;
            if (!isSign && !UNITS.contains(part)) {
                return false;
            }
        }
        return true;
    }

    /** Such as {@code Total}, {@code Grand total:} or {@code Sum (EUR)}. */
    static boolean isTotalsLabel(String cell) {
        String label = withoutGrand(cell);
        int end = firstWordEnd(label);
        String rest = label.substring(end).strip();
        return TOTALS.contains(label.substring(0, end)) && (rest.isEmpty() || rest.equals(":") || rest.startsWith("("));
    }

    /** Such as {@code Total for March}, but also {@code Total Energies}. */
    static boolean startsAsTotalsLabel(String cell) {
        String label = withoutGrand(cell);
        return TOTALS.contains(label.substring(0, firstWordEnd(label)));
    }

    private static String withoutGrand(String cell) {
        String label = cell.toLowerCase(Locale.ROOT);
        return label.startsWith("grand ") ? label.substring("grand ".length()) : label;
    }

    private static int firstWordEnd(String label) {
        int end = 0;
        while (end < label.length() && " :(".indexOf(label.charAt(end)) < 0) {
            end++;
        }
        return end;
    }

    private static Set<String> words(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }
}
