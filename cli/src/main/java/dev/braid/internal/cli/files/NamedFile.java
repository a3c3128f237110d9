package dev.braid.internal.cli.files;

import dev.braid.connector.Source;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.core.text.Spelling;
import dev.braid.internal.core.time.EpochUnit;
import dev.braid.internal.profile.Column;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.sql.catalog.Declarations;
import dev.braid.internal.sql.parse.SqlText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that a command names, opened. */
public final class NamedFile {
    private final String path;
    private final String alias;
    private final Map<String, String> properties = new LinkedHashMap<>();
    private final Source source;
    private @Nullable Profile profile;

    private NamedFile(String path, String alias, Map<String, String> given, Path folder, Connectors connectors) {
        this.path = path;
        this.alias = alias;
        properties.put("DATASOURCE", path);
        if (path.equals("-")) {
            properties.put("FINITE", "true");
        }
        properties.putAll(given);
        try {
            this.source = connectors.source(
                    Declarations.stream(alias, properties, folder, connectors).endpoint());
        } catch (BraidException e) {
            boolean isOfAnotherFormat = e.code() == ErrorCode.INVALID_PROPERTY
                    && given.keySet().stream().anyMatch(e.advice()::contains)
                    && e.advice().contains("Remove it");
            throw isOfAnotherFormat
                    ? new BraidException(e.code(), e.advice(), "For one file only, write --with FILE:NAME=VALUE.")
                    : e.movedTo(null);
        }
        if (source.isLive()) {
            throw Arguments.wrong("'" + path + "' would never end.", "For a live input, write a script.");
        }
    }

    /** Each of the settings is {@code NAME=VALUE} for every file, or that after {@code FILE:} for one. */
    public static List<NamedFile> open(List<String> paths, List<String> settings, Path folder, Connectors connectors) {
        List<String> aliases = aliasesOf(paths);
        List<Map<String, String>> properties = new ArrayList<>();
        paths.forEach(path -> properties.add(new LinkedHashMap<>()));
        for (String setting : settings) {
            int equals = setting.indexOf('=');
            int colon = setting.lastIndexOf(':', equals);
            String name =
                    setting.substring(colon + 1, Math.max(colon + 1, equals)).strip();
            if (!name.matches("\\w+")) {
                throw Arguments.wrong(
                        "--with cannot be '" + setting + "'.",
                        "Write it like DATE_ORDER=dmy, or for one file like book.xlsx:SHEET=March.");
            }
            int only = colon < 0 ? -1 : indexOf("--with", setting.substring(0, colon), paths, aliases);
            for (int index = 0; index < paths.size(); index++) {
                if (only < 0 || only == index) {
                    properties.get(index).put(name.toUpperCase(Locale.ROOT), setting.substring(equals + 1));
                }
            }
        }
        List<NamedFile> files = new ArrayList<>();
        for (int index = 0; index < paths.size(); index++) {
            files.add(new NamedFile(paths.get(index), aliases.get(index), properties.get(index), folder, connectors));
        }
        return files;
    }

    /** The file that an option names by its path, its alias or its place among the files. */
    static NamedFile find(String option, String name, List<NamedFile> files) {
        List<String> paths = files.stream().map(NamedFile::path).toList();
        return files.get(indexOf(
                option, name, paths, files.stream().map(NamedFile::alias).toList()));
    }

    String path() {
        return path;
    }

    String alias() {
        return alias;
    }

    Source source() {
        return source;
    }

    /** It reads the file, which uses up a pipe. */
    Profile profile() {
        if (profile == null) {
            profile = Profile.of(source, Profile.USUAL_MOST_VALUES);
        }
        return profile;
    }

    /** Of the first few records only, which costs next to nothing and leaves a pipe whole. */
    Profile glimpse() {
        return Profile.of(source.sample());
    }

    /** Its known columns, or else the fields of its first records. */
    List<String> columns() {
        return source.columns()
                .orElseGet(() -> glimpse().columns().stream().map(Column::name).toList());
    }

    /** A column as a query names it. One that the file is known to lack is refused. */
    String field(String option, String column) {
        List<String> known = source.columns().orElse(List.of());
        if (!known.isEmpty() && known.stream().map(Spelling::fold).noneMatch(Spelling.fold(column)::equals)) {
            throw new BraidException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "'" + path + "' has no column '" + column + "' for " + option + ".",
                    (Spelling.suggest(column, known) + " Where the files' names differ, write " + option
                                    + " first=second.")
                            .strip());
        }
        return SqlText.field(alias, column);
    }

    void setIfAbsent(Map<String, String> more) {
        more.forEach(properties::putIfAbsent);
    }

    /** Makes the column its event time, in the unit that its first values show. */
    void timeBy(String column) {
        String unused = field("--time", column);
        properties.put("TIMESTAMP", column);
        if (!properties.containsKey("TIMESTAMP_FORMAT")) {
            source.sample().stream()
                    .flatMap(record -> record.entrySet().stream())
                    .filter(field -> Spelling.fold(field.getKey()).equals(Spelling.fold(column)))
                    .flatMap(field -> field.getValue() instanceof Number count
                            ? EpochUnit.likelyFor(count).stream()
                            : Stream.empty())
                    .findFirst()
                    .filter(unit -> unit != EpochUnit.MILLISECONDS)
                    .ifPresent(unit -> properties.putIfAbsent("TIMESTAMP_UNIT", unit.symbol()));
        }
    }

    /** The kind is {@code STREAM} or {@code TABLE}. */
    String declaration(String kind) {
        return "CREATE " + kind + " " + SqlText.name(alias) + " () " + SqlText.with(properties) + ";";
    }

    private static int indexOf(String option, String name, List<String> paths, List<String> aliases) {
        for (int index = 0; index < paths.size(); index++) {
            if (List.of(paths.get(index), aliases.get(index), String.valueOf(index + 1))
                    .contains(name)) {
                return index;
            }
        }
        throw Arguments.wrong(
                option + " names '" + name + "', which is not one of the files.", Spelling.suggest(name, paths));
    }

    /** Each file's name up to its first dot, as in a query, with a number after it if that is taken. */
    private static List<String> aliasesOf(List<String> paths) {
        List<String> aliases = new ArrayList<>();
        for (String path : paths) {
            String stem = path.replaceFirst("/+$", "").replaceFirst(".*/", "").replaceFirst("\\..*", "");
            stem = path.equals("-") ? "stdin" : stem.isEmpty() || stem.matches(".*[*?\\[{].*") ? "files" : stem;
            String alias = stem;
            for (int number = 2; aliases.contains(alias); number++) {
                alias = stem + "_" + number;
            }
            aliases.add(alias);
        }
        return aliases;
    }
}
