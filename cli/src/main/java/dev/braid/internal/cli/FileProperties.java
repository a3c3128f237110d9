package dev.braid.internal.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option that says how files are read, for the commands that name files and no script. */
final class FileProperties {
    @Option(
            names = "--with",
            paramLabel = "[FILE:]NAME=VALUE",
            description = "A property of every file, or of one: DATE_ORDER=dmy, book.xlsx:SHEET=March.")
    List<String> settings = new ArrayList<>();
}
