package dev.braid.internal.flink.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.flink.util.ChildFirstClassLoader;
import org.apache.flink.util.UserCodeClassLoader;
import org.junit.jupiter.api.Test;

class JdbcDriversTest {
    private static final String DRIVER = "org.postgresql.Driver";

    @Test
    void aJobsOwnDriverLeavesWithIt() throws Exception {
        URL[] jars = {placeOf(JdbcDrivers.class), placeOf(Job.class), placeOf(Class.forName(DRIVER))};
        try (ChildFirstClassLoader classes =
                new ChildFirstClassLoader(jars, getClass().getClassLoader(), new String[0], failure -> {})) {
            Callable<?> job = (Callable<?>)
                    classes.loadClass(Job.class.getName()).getConstructor().newInstance();
            assertThat(job.call()).isEqualTo(false);
        }
    }

    @Test
    void theApplicationsDriverStays() throws Exception {
        assertThat(new Job().call()).isTrue();
    }

    private static URL placeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }

    /** Loads the driver and ends, and says whether Java still has the driver. */
    public static final class Job implements Callable<Boolean>, UserCodeClassLoader {
        private final List<Runnable> hooks = new ArrayList<>();

        @Override
        public Boolean call() throws ClassNotFoundException {
            JdbcDrivers.releaseWith(this);
            Class<?> driver = Class.forName(DRIVER);
            hooks.forEach(Runnable::run);
            return DriverManager.drivers().anyMatch(driver::isInstance);
        }

        @Override
        public ClassLoader asClassLoader() {
            return getClass().getClassLoader();
        }

        @Override
        public void registerReleaseHookIfAbsent(String name, Runnable hook) {
            hooks.add(hook);
        }
    }
}
