package dev.braid.internal.formats.csv;

import dev.braid.internal.formats.read.Input;

/**
 * An input of separated values.
 *
 * @param delimiterIsGiven whether the user chose the delimiter, so that the contents cannot overrule it
 */
public record CsvInput(Input input, byte delimiter, boolean delimiterIsGiven) {}
