package dev.braid.internal.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;

class DriversTest {
    private static final String ADDRESS = "jdbc:postgresql://127.0.0.1/shop";

    @Test
    void aLaterJobWithClassesOfItsOwnFindsItsDriver() throws Exception {
        assertThat(Drivers.accept(ADDRESS)).isTrue();

        URL[] jars = {placeOf(Drivers.class), placeOf(Class.forName("org.postgresql.Driver"))};
        try (URLClassLoader job = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            Method accept = job.loadClass(Drivers.class.getName()).getDeclaredMethod("accept", String.class);
            accept.setAccessible(true);
            assertThat(accept.invoke(null, ADDRESS)).isEqualTo(true);
        }
    }

    private static URL placeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
