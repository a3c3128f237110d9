package dev.braid.internal.file;

import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.text.Spelling;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a path, a folder or a glob stands for. Folders and wildcards leave out hidden files. */
final class FileFinder {
    private final Path baseFolder;
    private final SortedMap<String, Path> found = new TreeMap<>();

    private final Environment environment;

    private FileFinder(Path baseFolder, Environment environment) {
        this.environment = environment;
        this.baseFolder = baseFolder;
    }

    /** At least one file, by its name as the user would write it. */
    static SortedMap<String, Path> find(Path baseFolder, String location, Environment environment) {
        FileFinder finder = new FileFinder(baseFolder, environment);
        Path path = finder.allowed(location);
        if (Files.isDirectory(path)) {
            finder.match(location.endsWith("/") ? location : location + "/", List.of("*"));
            finder.requireAny("The folder '" + location + "' has no files.", "To read its subfolders, add /** to it.");
        } else if (Files.exists(path)) {
            finder.found.put(location, path);
        } else if (isPattern(location)) {
            finder.match("", List.of(location.split("/", -1)));
            finder.requireAny("No file matches '" + location + "'.", finder.whereItLooked(location));
        } else {
            throw finder.missing(location, path);
        }
        return finder.found;
    }

    /** Adds what the steps of a pattern match under a folder, whose name is empty or ends with a slash. */
    private void match(String folder, List<String> steps) {
        String step = steps.get(0);
        List<String> rest = steps.subList(1, steps.size());
        if (step.equals("**")) {
            match(folder, rest.isEmpty() ? List.of("*") : rest);
            for (String name : matching(folder, "*")) {
                // Following links could lead round in a circle.
                if (Files.isDirectory(resolve(folder + name), LinkOption.NOFOLLOW_LINKS)) {
                    match(folder + name + "/", steps);
                }
            }
            return;
        }
        for (String name : isPattern(step) ? matching(folder, step) : List.of(step)) {
            if (!rest.isEmpty()) {
                match(folder + name + "/", rest);
            } else if (Files.isRegularFile(allowed(folder + name))) {
                found.put(folder + name, resolve(folder + name));
            }
        }
    }

    private List<String> matching(String folder, String pattern) {
        List<String> names = new ArrayList<>();
        Path path = allowed(folder);
        if (!Files.isDirectory(path)) {
            return names;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            PathMatcher matcher = path.getFileSystem().getPathMatcher("glob:" + pattern);
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (matcher.matches(entry.getFileName()) && (!name.startsWith(".") || pattern.startsWith("."))) {
                    names.add(name);
                }
            }
        } catch (PatternSyntaxException e) {
            throw new BraidException(
                            ErrorCode.INPUT_NOT_FOUND,
                            "There is no file '" + folder + pattern + "', and it is not a valid pattern either.",
                            "Close each [ and {, or put a backslash before it.")
                    .causedBy(e);
        } catch (IOException | DirectoryIteratorException e) {
            throw new BraidException(
                            ErrorCode.INPUT_UNREADABLE,
                            "The folder '" + path + "' cannot be listed.",
                            "Check its permissions.")
                    .causedBy(e);
        }
        return names;
    }

    private BraidException missing(String location, Path path) {
        String folder = location.substring(0, location.lastIndexOf('/') + 1);
        String fix = whereItLooked(location);
        if (!Files.isDirectory(resolve(folder))) {
            fix = "There is no folder '" + folder + "' either. " + fix;
        } else if (Files.isReadable(resolve(folder))) {
            List<String> neighbours = matching(folder, "*");
            neighbours.remove(String.valueOf(path.getFileName()));
            neighbours.sort(null);
            Optional<String> near = Spelling.closest(String.valueOf(path.getFileName()), neighbours);
            fix = near.isPresent() ? "Did you mean '" + folder + near.get() + "'?" : fix;
        }
        return new BraidException(ErrorCode.INPUT_NOT_FOUND, "There is no file '" + location + "'.", fix);
    }

    private String whereItLooked(String location) {
        return Path.of(location).isAbsolute()
                ? "Check the path."
                : "Check the path, which starts at "
                        + baseFolder.toAbsolutePath().normalize() + ".";
    }

    private void requireAny(String problem, String fix) {
        if (found.isEmpty()) {
            throw new BraidException(ErrorCode.INPUT_NOT_FOUND, problem, fix);
        }
    }

    private Path allowed(String location) {
        Path path = resolve(location);
        environment.checkAllowed(path);
        return path;
    }

    private Path resolve(String location) {
        return Properties.resolve(baseFolder, location);
    }

    private static boolean isPattern(String text) {
        return text.contains("*") || text.contains("?") || text.contains("[") || text.contains("{");
    }
}
