package dev.braid.internal.server.canvas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.Connectors;
import dev.braid.internal.profile.Profile;
import dev.braid.internal.server.registry.RequestException;
import dev.braid.internal.server.running.RuleEnvironment;
import dev.braid.internal.server.running.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that a canvas can read. */
public final class DataFiles {
    private static final String UPLOADS = "uploads";
    private static final int MOST_LISTED = 1000;
    private static final int DEEPEST_LISTED = 4;
    private static final int LONGEST_NAME = 120;

    /** The path is as {@code DATASOURCE} takes it. */
    public record DataFile(String path, long bytes) {}

    private final Site site;

    public DataFiles(Site site) {
        this.site = site;
    }

    /** In name order, less what is hidden or reached by a link. */
    public List<DataFile> list() throws IOException {
        Path root = site.data().path();
        try (Stream<Path> files = Files.walk(root, DEEPEST_LISTED)) {
            return files.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && isAllowed(file))
                    .map(this::describe)
                    .filter(file -> !("/" + file.path()).contains("/."))
                    .limit(MOST_LISTED)
                    .sorted(Comparator.comparing(DataFile::path))
                    .toList();
        }
    }

    /** Keeps a file under a name that is free, unless it cannot be read as what its name says. */
    public DataFile upload(String name, byte[] contents) {
        Path file = keep(UPLOADS, name, contents);
        DataFile kept = describe(file);
        try {
            Endpoint endpoint = new Endpoint(
                    name, "file", Map.of("DATASOURCE", kept.path()), site.data().path());
            Profile start = Profile.of(
                    Connectors.installed(new RuleEnvironment(site, UPLOADS)).source(endpoint), 1);
            if (start.records() == 0 && start.columns().isEmpty()) {
                throw new BraidException(
                        ErrorCode.INPUT_UNREADABLE,
                        "'" + name + "' " + (start.malformed() == 0 ? "is empty." : "has no record that can be read."),
                        start.describeMalformed()
                                .map(sentence -> "It starts with " + sentence + ".")
                                .orElse(""));
            }
            return kept;
        } catch (BraidException e) {
            boolean unused = file.toFile().delete();
            throw RequestException.invalid(e.advice()
                    .replace(kept.path(), name)
                    .replaceFirst("Set FORMAT to one of", "Give it one of the extensions"));
        }
    }

    /** A file of that name and those contents is used as it is. */
    DataFile provide(String folder, String name, byte[] contents) throws IOException {
        Path usual = site.data().path().resolve(folder).resolve(name);
        boolean isThere =
                isAllowed(usual) && Files.isRegularFile(usual) && Arrays.equals(Files.readAllBytes(usual), contents);
        return describe(isThere ? usual : keep(folder, name, contents));
    }

    private Path keep(String folder, String name, byte[] contents) {
        // What a glob, a path or a file system would take for something else.
        String safe = name.replaceAll("[\\p{Cntrl}/\\\\:*?\"<>|\\[\\]{}]", "_").replaceFirst("^[.\\s]+", "");
        if (safe.isEmpty() || safe.getBytes(UTF_8).length > LONGEST_NAME) {
            throw RequestException.invalid("?name must be the file's name, of at most " + LONGEST_NAME + " bytes.");
        }
        Matcher extension = Pattern.compile("(?i)(\\.[^.]*)?(\\.gz)?$").matcher(safe);
        int stemEnd = extension.find() ? extension.start() : safe.length();
        for (int number = 1; ; number++) {
            String numbered = safe.substring(0, stemEnd) + (number == 1 ? "" : "-" + number) + safe.substring(stemEnd);
            Path file = site.data().path().resolve(folder).resolve(numbered);
            site.data().checkAllowed(file);
            try {
                Files.createDirectories(site.data().path().resolve(folder));
                if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                    return Files.write(file, contents, StandardOpenOption.CREATE_NEW);
                }
            } catch (IOException e) {
                throw new RequestException(500, RequestException.GENERAL, "'" + name + "' cannot be kept: " + e + ".");
            }
        }
    }

    private DataFile describe(Path file) {
        return new DataFile(
                site.data().path().relativize(file).toString().replace('\\', '/'),
                file.toFile().length());
    }

    private boolean isAllowed(Path file) {
        try {
            site.data().checkAllowed(file);
            return true;
        } catch (BraidException forbidden) {
            return false;
        }
    }
}
