package dev.braid.internal.formats.csv;

import dev.braid.connector.Environment;

/**
 * How separated values are written.
 *
 * @param outputName what a warning calls the output
 * @param guardsFormulas whether text that a spreadsheet would run gets an apostrophe in front
 */
public record CsvStyle(String outputName, byte delimiter, boolean guardsFormulas) {
    public void warnOfGuarded(long cells, Environment environment) {
        if (cells > 0) {
            environment.warn("In " + outputName + ", " + (cells == 1 ? "1 cell" : cells + " cells")
                    + " that a spreadsheet would run as a formula got a ' in front."
                    + " For the exact text, use --keep-formulas, or FORMULAS=\"keep\" on the sink.");
        }
    }
}
