package dev.braid.internal.flink.task;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.apache.flink.util.FlinkUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** A driver registers itself with Java, which would keep all of its job's classes until the TaskManager ran out of room. */
final class JdbcDrivers {
    private static final ClassLoader OWN = JdbcDrivers.class.getClassLoader();

    private JdbcDrivers() {}

    static void releaseWith(UserCodeClassLoader classes) {
        // Otherwise they are on the process's class path, and outlast the job.
        if (OWN instanceof FlinkUserCodeClassLoader) {
            classes.registerReleaseHookIfAbsent("Braid's JDBC drivers", JdbcDrivers::deregister);
        }
    }

    private static void deregister() {
        // To list them loads this job's copy of each driver that another job has, which only the next list shows.
        List<Driver> unused = DriverManager.drivers().toList();
        for (Driver driver : DriverManager.drivers().toList()) {
            if (OWN.equals(driver.getClass().getClassLoader())) {
                try {
                    DriverManager.deregisterDriver(driver);
                } catch (SQLException e) {
                    throw new IllegalStateException("a JDBC driver could not be released", e);
                }
            }
        }
    }
}
