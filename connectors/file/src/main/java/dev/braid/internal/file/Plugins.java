package dev.braid.internal.file;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.connector.SourceConnector;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.formats.plugin.FormatPlugin;
import dev.braid.internal.formats.read.Records;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the formats that live in other modules. A job whose formats are all built in never looks for them. */
final class Plugins {
    /** Braid's own, so that a message can say what to add. */
    private static final Map<String, String> ARTIFACTS = Map.of(
            "html", "braid-connector-html",
            "xlsx", "braid-connector-excel",
            "xlsm", "braid-connector-excel",
            "xls", "braid-connector-excel",
            "parquet", "braid-connector-parquet");

    private static final List<String> BUILT_IN =
            List.of("json", "jsonl", "ndjson", "csv", "tsv", "table", "delimited", "protobuf");

    private static final List<String> OF_EVERY_SOURCE = List.of(
            "DATASOURCE",
            "FORMAT",
            "FINITE",
            "INTERVAL",
            "SENDINTERVAL",
            "ACTIONAFTERREAD",
            "MOVETO",
            SourceConnector.IS_TABLE);

    private Plugins() {}

    /** The plug-in that FORMAT names, or without that, the file's extension. Null leaves it to the built-in formats. */
    static @Nullable FormatPlugin of(Endpoint endpoint, String fileName) {
        String name = formatName(endpoint, fileName);
        if (name.isEmpty() || BUILT_IN.contains(name)) {
            return null;
        }
        for (FormatPlugin plugin : installed()) {
            if (plugin.extensions().contains(name)) {
                return plugin;
            }
        }
        String artifact = ARTIFACTS.get(name);
        if (artifact != null) {
            throw new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + fileName + "' is in the " + name + " format, whose module is not on the class path.",
                    "Add the dependency dev.braid:" + artifact + ".");
        }
        return null;
    }

    /** The built-in names, and then each plug-in's chief one, for a message. */
    static List<String> namesAfter(List<String> builtIn, boolean toWrite) {
        List<String> names = new ArrayList<>(builtIn);
        installed().stream()
                .filter(plugin -> toWrite || !plugin.isWriteOnly())
                .forEach(plugin -> names.add(plugin.extensions().get(0)));
        return names;
    }

    static boolean anyTakes(String property, Function<FormatPlugin, List<String>> properties) {
        return installed().stream().anyMatch(plugin -> properties.apply(plugin).contains(property));
    }

    /** The records of files that all have a plug-in's format; null if none has. */
    static @Nullable Records records(SortedMap<String, Path> files, Endpoint endpoint, Environment environment) {
        String first = files.firstKey();
        FormatPlugin plugin = of(endpoint, first);
        List<FormatPlugin.InputFile> inputs = new ArrayList<>();
        files.forEach((name, path) -> {
            FormatPlugin own = of(endpoint, name);
            if (own == null
                    ? plugin != null
                    : plugin == null || !own.extensions().equals(plugin.extensions())) {
                throw FileFormat.mixture(first, name);
            }
            if (own != null && (FileReading.isStream(path) || FileFormat.isCompressed(name))) {
                throw notAWholeFile(name, own);
            }
            inputs.add(new FormatPlugin.InputFile(name, path));
        });
        if (plugin == null) {
            return null;
        }
        requireOnly(endpoint, first, OF_EVERY_SOURCE, plugin.sourceProperties());
        return plugin.read(inputs, endpoint, environment);
    }

    /** For standard input and followed files, which are read from front to back. */
    static void requireBuiltIn(Endpoint endpoint, String fileName) {
        FormatPlugin plugin = of(endpoint, fileName);
        if (plugin != null) {
            throw notAWholeFile(fileName, plugin);
        }
    }

    /** Refuses the properties that belong to other formats. */
    static void requireOnly(Endpoint endpoint, String fileName, List<String> common, List<String> own) {
        for (String property : new TreeMap<>(endpoint.properties()).keySet()) {
            if (!common.contains(property) && !own.contains(property)) {
                throw new BraidException(
                        ErrorCode.INVALID_PROPERTY,
                        property + " does not apply to the format of '" + fileName + "'.",
                        "Remove it.");
            }
        }
    }

    private static BraidException notAWholeFile(String fileName, FormatPlugin plugin) {
        if (plugin.isWriteOnly()) {
            return new BraidException(
                    ErrorCode.INVALID_PROPERTY,
                    "'" + fileName + "' cannot be read as "
                            + plugin.extensions().get(0) + ", which is only written.",
                    "Give the data as CSV or JSON.");
        }
        return new BraidException(
                ErrorCode.INVALID_PROPERTY,
                "'" + fileName + "' cannot be read as " + plugin.extensions().get(0)
                        + ", a format that has its index at the end.",
                "Give an ordinary file: not a pipe or .gz, and not with FOLLOW.");
    }

    private static String formatName(Endpoint endpoint, String fileName) {
        Optional<String> given = endpoint.property("FORMAT");
        if (given.isPresent()) {
            return given.get().toLowerCase(Locale.ROOT);
        }
        return endpoint.property("FILETYPE").isPresent() ? "" : FileFormat.extensionOf(fileName);
    }

    private static List<FormatPlugin> installed() {
        List<FormatPlugin> plugins = new ArrayList<>();
        ServiceLoader.load(FormatPlugin.class, FormatPlugin.class.getClassLoader())
                .forEach(plugins::add);
        return plugins;
    }
}
