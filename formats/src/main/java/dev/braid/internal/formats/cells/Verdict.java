package dev.braid.internal.formats.cells;

import dev.braid.connector.Findings;
import org.jspecify.annotations.Nullable;

/**
 * What one column was found to hold.
 *
 * @param reading how to read it unless it is declared
 * @param asNumbers how to read it if it is declared numeric
 * @param spelling a cell that {@code reading} spells otherwise, if there is one
 * @param question what only the user can say
 */
public record Verdict(
        Findings.Type type,
        ColumnReading reading,
        ColumnReading.Numbers asNumbers,
        @Nullable String spelling,
        Findings.@Nullable Question question) {}
