package dev.braid.internal.flink.submit;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** The classes that a cluster needs for a job: Braid, its connectors and the application, but not what Flink has itself. */
public final class JobClasses {
    /** The embedded engine's RocksDB would hide Flink's, and a cluster logs in its own way. */
    private static final List<String> PROVIDED = List.of(
            "org/apache/flink/",
            "flink-rpc-akka.jar",
            "org/rocksdb/",
            "librocksdbjni",
            "org/slf4j/",
            "com/esotericsoftware/",
            "META-INF/services/org.apache.flink.",
            "META-INF/services/org.slf4j.");

    /** What only the command's server uses. */
    private static final List<String> OF_THE_SERVER =
            List.of("io/javalin/", "org/eclipse/jetty/", "jakarta/servlet/", "kotlin/");

    private final List<Path> classPath;

    JobClasses(List<Path> classPath) {
        this.classPath = classPath;
    }

    /** The class path, and that of a launcher which loads the application by itself, as Maven's does. */
    public static JobClasses ofThisProcess() throws IOException {
        Set<Path> found = new LinkedHashSet<>();
        for (ClassLoader loader = Thread.currentThread().getContextClassLoader();
                loader instanceof URLClassLoader listed;
                loader = loader.getParent()) {
            for (URL url : listed.getURLs()) {
                add(url, found);
            }
        }
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            add(Path.of(entry).toUri().toURL(), found);
        }
        return new JobClasses(List.copyOf(found));
    }

    /** The jars that can go as they are, and one that is written with the rest. */
    List<Path> asJars(Path forTheRest) throws IOException {
        List<Path> jars = new ArrayList<>(List.of(forTheRest));
        try (JarWriter rest = new JarWriter(forTheRest, Map.of())) {
            for (Path entry : classPath) {
                List<String> names = Files.isDirectory(entry) ? List.of() : namesIn(entry);
                if (!Files.isDirectory(entry) && names.stream().noneMatch(JobClasses::isProvided)) {
                    jars.add(entry);
                } else {
                    copyWanted(entry, JobClasses::isProvided, rest);
                }
            }
        }
        return jars;
    }

    /** Writes them all as one jar for Flink's own launchers, with further files by their names. */
    public void writeCommand(Path jar, Class<?> main, Map<String, byte[]> more) throws IOException {
        try (JarWriter out = new JarWriter(jar, Map.of(Attributes.Name.MAIN_CLASS, main.getName()))) {
            for (Map.Entry<String, byte[]> file : more.entrySet()) {
                out.add(file.getKey(), file.getValue());
            }
            for (Path entry : classPath) {
                copyWanted(
                        entry,
                        name -> isProvided(name) || OF_THE_SERVER.stream().anyMatch(name::startsWith),
                        out);
            }
        }
    }

    /** A library that is unwanted is left out whole. An application may have been packed together with it. */
    private static void copyWanted(Path entry, Predicate<String> unwanted, JarWriter out) throws IOException {
        if (Files.isDirectory(entry)) {
            // The working folder is often on the class path, and may hold anything.
            boolean takesAll = !Files.isSameFile(entry, Path.of("").toAbsolutePath());
            out.addFolder(entry, name -> takesAll || name.endsWith(".class") || name.startsWith("META-INF/"));
            return;
        }
        List<String> names = namesIn(entry);
        if (names.stream().noneMatch(unwanted) || names.stream().anyMatch(name -> name.startsWith("dev/braid/"))) {
            out.addJar(entry, unwanted.negate());
        }
    }

    private static boolean isProvided(String name) {
        return PROVIDED.stream().anyMatch(name::startsWith);
    }

    private static List<String> namesIn(Path jar) throws IOException {
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            return file.stream().map(ZipEntry::getName).toList();
        }
    }

    /** Java passes over an entry that is missing or is no jar, and follows those that a manifest names. */
    private static void add(URL url, Set<Path> found) throws IOException {
        if (!url.getProtocol().equals("file")) {
            return;
        }
        Path entry = pathOf(url).normalize();
        if (Files.isDirectory(entry)) {
            found.add(entry);
        } else if (Files.isRegularFile(entry) && !found.contains(entry)) {
            try (JarFile jar = new JarFile(entry.toFile(), false)) {
                found.add(entry);
                Manifest manifest = jar.getManifest();
                String further =
                        manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
                for (StringTokenizer names = new StringTokenizer(further == null ? "" : further);
                        names.hasMoreTokens(); ) {
                    add(new URL(url, names.nextToken()), found);
                }
            } catch (ZipException noJar) {
                // Such as a POM.
            }
        }
    }

    private static Path pathOf(URL url) {
        try {
            return Path.of(url.toURI());
        } catch (URISyntaxException notEscaped) {
            return Path.of(url.getPath());
        }
    }
}
