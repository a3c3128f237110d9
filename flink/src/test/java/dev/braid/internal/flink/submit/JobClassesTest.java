package dev.braid.internal.flink.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobClassesTest {
    private static final String SERVICE = "META-INF/services/dev.braid.connector.SourceConnector";

    @TempDir
    Path folder;

    private JobClasses classes;

    @BeforeEach
    void layOutAClassPath() throws IOException {
        Path loose = Files.createDirectories(folder.resolve("classes/shop")).getParent();
        Files.writeString(loose.resolve("shop/Job.class"), "");
        classes = new JobClasses(List.of(
                loose,
                jar("kafka.jar", SERVICE, "org/apache/kafka/Client.class", "META-INF/LICENSE", "META-INF/OWN.SF"),
                jar("flink.jar", "org/apache/flink/Job.class", "flink.properties"),
                jar("rocksdbjni.jar", "org/rocksdb/RocksDB.class", "HISTORY.md"),
                jar("fat.jar", SERVICE, "dev/braid/Row.class", "org/apache/flink/Job.class", "module-info.class")));
    }

    @Test
    void librariesGoAsTheyAreAndWhatFlinkHasStaysBehind() throws IOException {
        Path rest = folder.resolve("rest.jar");

        assertThat(classes.asJars(rest)).containsExactly(rest, folder.resolve("kafka.jar"));
        assertThat(namesIn(rest))
                .containsExactlyInAnyOrder(JarFile.MANIFEST_NAME, "shop/Job.class", "dev/braid/Row.class", SERVICE);
    }

    @Test
    void oneJarHasEveryServiceAndLicenceAndNoSignature() throws IOException {
        Path one = folder.resolve("one.jar");

        classes.writeCommand(one, String.class, Map.of("script.sql", new byte[1]));

        assertThat(namesIn(one))
                .containsExactlyInAnyOrder(
                        JarFile.MANIFEST_NAME,
                        "script.sql",
                        "shop/Job.class",
                        "org/apache/kafka/Client.class",
                        "META-INF/licenses/kafka.jar/META-INF/LICENSE",
                        "dev/braid/Row.class",
                        SERVICE);
        try (JarFile jar = new JarFile(one.toFile())) {
            assertThat(jar.getManifest().getMainAttributes().getValue("Main-Class"))
                    .isEqualTo("java.lang.String");
            assertThat(jar.getInputStream(jar.getEntry(SERVICE))).hasContent("kafka.jar\nfat.jar\n");
        }
    }

    /** Each of its files holds the jar's name. */
    private Path jar(String name, String... files) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (String file : files) {
                out.putNextEntry(new ZipEntry(file));
                out.write(name.getBytes(UTF_8));
            }
        }
        return folder.resolve(name);
    }

    private static List<String> namesIn(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile())) {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }
}
