package dev.braid.internal.formats.csv;

import java.util.List;

/**
 * Where an input's column names come from.
 *
 * @param isInFile whether the first row is names, and so no record
 * @param names used instead of any in the file, unless there are none. With neither, they are col0, col1 and so on
 */
public record CsvHeader(boolean isInFile, List<String> names) {}
