package dev.braid.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The checkout that the tests run in. Maven starts them in the module's folder. */
final class Repository {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Repository() {}

    /** The files in or under {@code folder} with one of these endings, as paths from the root, in name order. */
    static List<Path> files(String folder, String... endings) throws IOException {
        try (Stream<Path> paths = Files.walk(ROOT.resolve(folder))) {
            return paths.filter(Files::isRegularFile)
                    .filter(path -> Stream.of(endings).anyMatch(path.toString()::endsWith))
                    .map(ROOT::relativize)
                    .sorted()
                    .toList();
        }
    }

    /** Every page of Markdown. */
    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(files("docs", ".md"));
        pages.addAll(files("examples", ".md"));
        try (Stream<Path> top = Files.list(ROOT)) {
            top.map(Path::getFileName)
                    .filter(name -> name.toString().endsWith(".md"))
                    .sorted()
                    .forEach(pages::add);
        }
        return pages;
    }

    static String read(Path path) throws IOException {
        return Files.readString(ROOT.resolve(path));
    }
}
