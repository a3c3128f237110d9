package dev.braid.internal.flink.submit;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;

/** Makes one jar of several and of folders. As on a class path, the first file of a name wins, and services add up. */
final class JarWriter implements AutoCloseable {
    private static final String SERVICES = "META-INF/services/";

    /** What is true only of the jar that it came in. */
    private static final Pattern OF_ONE_JAR =
            Pattern.compile("META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|DSA|RSA|EC))|(.*/)?module-info\\.class");

    private static final Pattern LICENCE = Pattern.compile("(?i)(META-INF/)?(LICENSE|NOTICE)[^/]*");

    private final JarOutputStream out;
    private final Set<String> written = new HashSet<>();
    private final Map<String, ByteArrayOutputStream> services = new LinkedHashMap<>();

    JarWriter(Path jar, Map<Attributes.Name, String> attributes) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
        attributes.forEach(manifest.getMainAttributes()::put);
        this.out = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar), 1 << 16), manifest);
        out.setLevel(Deflater.BEST_SPEED);
    }

    void addFolder(Path folder, Predicate<String> wanted) throws IOException {
        Path real = folder.toRealPath();
        try (Stream<Path> files = Files.walk(real)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = real.relativize(file)
                        .toString()
                        .replace(real.getFileSystem().getSeparator(), "/");
                if (wanted.test(name)) {
                    add(name, Files.readAllBytes(file));
                }
            }
        }
    }

    void addJar(Path jar, Predicate<String> wanted) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            for (JarEntry entry : Collections.list(file.entries())) {
                String name = entry.getName();
                if (!entry.isDirectory() && wanted.test(name)) {
                    try (InputStream in = file.getInputStream(entry)) {
                        // Each library's licence must go with it, though they have one name.
                        boolean isLicence = LICENCE.matcher(name).matches();
                        add(
                                isLicence ? "META-INF/licenses/" + jar.getFileName() + "/" + name : name,
                                in.readAllBytes());
                    }
                }
            }
        }
    }

    void add(String name, byte[] bytes) throws IOException {
        if (name.startsWith(SERVICES)) {
            ByteArrayOutputStream providers = services.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
            providers.write(bytes);
            providers.write('\n');
        } else if (!OF_ONE_JAR.matcher(name).matches() && written.add(name)) {
            write(name, bytes);
        }
    }

    @Override
    public void close() throws IOException {
        try (out) {
            for (Map.Entry<String, ByteArrayOutputStream> service : services.entrySet()) {
                write(service.getKey(), service.getValue().toByteArray());
            }
        }
    }

    private void write(String name, byte[] bytes) throws IOException {
        out.putNextEntry(new JarEntry(name));
        out.write(bytes);
    }
}
