package dev.braid.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every {@code sql} block of the docs must plan, and every relative link must lead somewhere.
 *
 * <p>A block is planned in a scratch folder that holds {@code examples/}, the examples' data files, and the files in
 * {@code src/test/resources/documentation}, each also packed as {@code .gz}. Add there what a new block reads. The
 * streams in {@code declarations.sql} can be used without declaring them. A fragment that cannot plan belongs in a
 * block with no language.
 */
class DocumentationTest {
    private static final String FIXTURES = "cli/src/test/resources/documentation";
    private static final Pattern SQL_BLOCK = Pattern.compile("(?ms)^ *```sql\\n(.*?)^ *```");
    private static final Pattern CODE = Pattern.compile("(?ms)^ *```.*?^ *```|`[^`\\n]*`");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)#\\s]*)(?:#([^)\\s]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");
    private static final Pattern DECLARATION = Pattern.compile("(?i)CREATE\\s+(?:STREAM|TABLE|VIEW)\\s+(\\w+)");

    @TempDir
    static Path scratch;

    @BeforeAll
    static void gatherFiles() throws IOException {
        for (Path file : Repository.files(FIXTURES, "")) {
            Path copy = copy(file, Path.of(FIXTURES).relativize(file));
            try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(Path.of(copy + ".gz")))) {
                Files.copy(copy, packed);
            }
        }
        for (Path file : Repository.files("examples", ".csv", ".jsonl")) {
            copy(file, file);
            if (!Files.exists(scratch.resolve(file.getFileName()))) {
                copy(file, file.getFileName());
            }
        }
    }

    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(Repository.files("docs", ".md"));
        pages.addAll(Repository.files("examples", ".md"));
        try (Stream<Path> top = Files.list(Repository.ROOT)) {
            top.map(Path::getFileName)
                    .filter(name -> name.toString().endsWith(".md"))
                    .sorted()
                    .forEach(pages::add);
        }
        return pages;
    }

    static List<Named<String>> scripts() throws IOException {
        List<Named<String>> scripts = new ArrayList<>();
        for (Path page : pages()) {
            String text = Repository.read(page);
            for (MatchResult block : SQL_BLOCK.matcher(text).results().toList()) {
                long line = text.substring(0, block.start()).lines().count() + 1;
                scripts.add(named(page + ":" + line, block.group(1)));
            }
        }
        return scripts;
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void aScriptPlans(String script) throws IOException {
        List<String> declared = namesDeclaredIn(script);
        String assumed = Repository.read(Path.of(FIXTURES, "declarations.sql"))
                .lines()
                .filter(line -> namesDeclaredIn(line).stream().noneMatch(declared::contains))
                .collect(joining("\n", "", "\n"));

        Run run = Run.in(
                scratch,
                "explain",
                "-e",
                assumed + script,
                "--set",
                "folder=.",
                "--set",
                "least=1",
                "--set",
                "count=5");

        assertThat(run.status()).as("%s%n%s", script, run.errors()).isZero();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksLeadSomewhere(Path page) throws IOException {
        String prose = CODE.matcher(Repository.read(page)).replaceAll("");
        List<String> broken = new ArrayList<>();
        for (MatchResult link : RELATIVE_LINK.matcher(prose).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            String anchor = link.group(2);
            if (!Files.exists(Repository.ROOT.resolve(target))
                    || (anchor != null && !anchors(target).contains(anchor))) {
                broken.add(link.group().substring(1));
            }
        }

        assertThat(broken).as("Broken links in %s", page).isEmpty();
    }

    /** The anchors that GitHub makes of a page's headings. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(Repository.read(page))
                .results()
                .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
                .map(heading -> heading.replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-'))
                .toList();
    }

    private static List<String> namesDeclaredIn(String script) {
        return DECLARATION.matcher(script).results().map(name -> name.group(1)).toList();
    }

    private static Path copy(Path file, Path name) throws IOException {
        Path copy = scratch.resolve(name);
        Files.createDirectories(copy.resolveSibling(""));
        return Files.copy(Repository.ROOT.resolve(file), copy);
    }
}
