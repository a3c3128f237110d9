package dev.braid.internal.cli.files;

import dev.braid.internal.core.text.Counts;
import dev.braid.internal.core.text.ShellText;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.value.Durations;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.ValueType;
import dev.braid.internal.sql.parse.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that {@code braid reconcile} compares, and their tolerances. */
public final class ComparedColumns {

    private final Matching matching;
    private final List<List<String>> columns = new ArrayList<>();
    private final Map<List<String>, String> tolerances = new HashMap<>();

    /** The values are those of {@code --compare}, {@code --compare-all} and {@code --tolerance}. */
    public ComparedColumns(Matching matching, List<String> named, boolean all, List<String> tolerances) {
        this.matching = matching;
        columns.addAll(Arguments.columns("--compare", named, matching.files().size()));
        if (all) {
            unusedInAll()
                    .forEach(name ->
                            columns.add(Collections.nCopies(matching.files().size(), name)));
        }
        // One that names its column goes before one that does not.
        tolerances.stream()
                .sorted(Comparator.comparing(tolerance -> !tolerance.contains("=")))
                .forEach(this::addTolerance);
    }

    /** What a person should know who might take a matched key for equal records; empty if nothing. */
    public Optional<String> reminder() {
        List<String> shared = columns.isEmpty() ? unusedInAll() : List.of();
        if (shared.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("Only keys were compared. To compare values too, add --compare "
                + ShellText.of(Arguments.spell(shared.subList(0, 1))) + ", or --compare-all for "
                + Counts.of(shared.size(), "shared column") + ".");
    }

    /** The items of {@code COMPARE}. Numbers of a file that has many records for a key are summed. */
    List<String> items(Set<NamedFile> many) {
        List<String> items = new ArrayList<>();
        for (List<String> column : columns) {
            StringJoiner sides = new StringJoiner(" = ");
            for (int index = 0; index < column.size(); index++) {
                NamedFile file = matching.files().get(index);
                String field = file.field("--compare", column.get(index));
                sides.add(isSummed(column, file, many) ? "sum(" + field + ")" : field);
            }
            String tolerance = tolerances.get(column);
            items.add(sides + (tolerance == null ? "" : " TOLERANCE " + tolerance));
        }
        return items;
    }

    /** Items of {@code SELECT} that show those sums, since the file's own columns show only one of its records. */
    List<String> sums(Set<NamedFile> many) {
        Set<String> sums = new LinkedHashSet<>();
        for (List<String> column : columns) {
            for (int index = 0; index < column.size(); index++) {
                NamedFile file = matching.files().get(index);
                if (isSummed(column, file, many)) {
                    sums.add("sum(" + file.field("--compare", column.get(index)) + ") AS "
                            + SqlText.name(file.alias() + "_" + column.get(index) + "_sum"));
                }
            }
        }
        return List.copyOf(sums);
    }

    private boolean isSummed(List<String> column, NamedFile file, Set<NamedFile> many) {
        return many.contains(file) && has(column, ValueType::isNumeric);
    }

    private void addTolerance(String written) {
        int equals = written.lastIndexOf('=');
        String value = written.substring(equals + 1).strip();
        boolean isNumber = Durations.parse(value).isEmpty();
        String amount = SqlText.amount(value)
                .orElseThrow(() -> Arguments.wrong(
                        "--tolerance cannot be '" + written + "'.",
                        "Give a number such as 0.01, or a duration such as 2d."));
        String name = Spelling.fold(written.substring(0, Math.max(0, equals)));
        List<List<String>> meant = columns.stream()
                .filter(column -> equals >= 0
                        ? column.stream().map(Spelling::fold).anyMatch(name::equals)
                        : columns.size() == 1 || has(column, isNumber ? ValueType::isNumeric : ValueType::isTime))
                .toList();
        if (meant.isEmpty()) {
            throw Arguments.wrong(
                    "--tolerance " + written + " applies to none of the compared columns.",
                    "Name the column in --compare, and then here as in --tolerance amount=0.01.");
        }
        for (List<String> column : meant) {
            requireKind(column, written, isNumber);
            tolerances.putIfAbsent(column, amount);
        }
    }

    /** A duration would take amounts for epoch times, which all agree, and a number would do nothing for dates. */
    private void requireKind(List<String> column, String written, boolean isNumber) {
        if (isNumber && has(column, ValueType::isTime) && !has(column, ValueType::isNumeric)) {
            throw Arguments.wrong(
                    "--tolerance " + written + " is a number, but '" + column.get(0) + "' holds times.",
                    "Give a duration, such as 2d or 5m.");
        }
        if (!isNumber && has(column, ValueType::isNumeric) && !holdsTimes(column)) {
            throw Arguments.wrong(
                    "--tolerance " + written + " is a duration, but '" + column.get(0) + "' holds numbers.",
                    "Give a number, such as 0.01.");
        }
    }

    /** Epoch numbers count. */
    private boolean holdsTimes(List<String> column) {
        return IntStream.range(0, column.size())
                .anyMatch(file -> matching.files().get(file).glimpse().timeColumns().stream()
                        .anyMatch(time -> Spelling.fold(time.name()).equals(Spelling.fold(column.get(file)))));
    }

    /** Whether the first records of some file show the column to be of this kind. */
    private boolean has(List<String> column, Predicate<ValueType> kind) {
        return IntStream.range(0, column.size())
                .mapToObj(file -> matching.files().get(file).glimpse().column(column.get(file)))
                .flatMap(Optional::stream)
                .map(Column::type)
                .anyMatch(kind);
    }

    /** The columns that every file has, and that are not yet the key, the time or compared. */
    private List<String> unusedInAll() {
        Set<String> used = new HashSet<>();
        Stream.of(matching.keys(), columns, List.of(matching.times()))
                .flatMap(List::stream)
                .forEach(names -> names.forEach(name -> used.add(Spelling.fold(name))));
        List<String> shared = new ArrayList<>(matching.files().get(0).columns());
        for (NamedFile file : matching.files()) {
            Set<String> own = file.columns().stream().map(Spelling::fold).collect(Collectors.toSet());
            shared.removeIf(name -> !own.contains(Spelling.fold(name)) || used.contains(Spelling.fold(name)));
        }
        return shared;
    }
}
