package dev.braid.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code java} blocks of each guide, one after another, must compile as the body of one method. */
class GuidesTest {
    private static final Path DOCS = Path.of("..", "..", "docs");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\n(.*?)^```");
    private static final String SURROUNDINGS = """
            import dev.braid.kafka.*;
            import dev.braid.streams.*;
            import dev.braid.streams.tally.*;
            import dev.braid.streams.test.*;
            import java.math.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import org.apache.kafka.common.serialization.*;

            class Guide {
                void follow() {
                    BLOCKS
                }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"java.md", "kafka-streams.md"})
    void itsCodeCompiles(String page) throws IOException {
        String blocks = JAVA_BLOCK
                .matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        Path source = Files.writeString(folder.resolve("Guide.java"), SURROUNDINGS.replace("BLOCKS", blocks));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StringWriter errors = new StringWriter();

        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            boolean compiled = compiler.getTask(
                            errors, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(source))
                    .call();

            assertThat(blocks).isNotEmpty();
            assertThat(compiled).as("%s", errors).isTrue();
        }
    }
}
