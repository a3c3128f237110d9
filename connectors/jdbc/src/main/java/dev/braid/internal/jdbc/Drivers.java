package dev.braid.internal.jdbc;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/**
 * The drivers that came with this class. Java looks for drivers only once in a process, so by itself it would miss those of a
 * second job on one of Flink's TaskManagers, which has classes of its own.
 */
final class Drivers {
    static {
        try {
            // Each registers itself as it is loaded.
            ServiceLoader.load(Driver.class, Drivers.class.getClassLoader()).forEach(driver -> {});
        } catch (ServiceConfigurationError broken) {
            // Java passes over these too. A URL that needs the driver is refused.
        }
    }

    private Drivers() {}

    static boolean accept(String url) {
        try {
            return DriverManager.getDriver(url) != null;
        } catch (SQLException none) {
            return false;
        }
    }

    static Connection connect(String url, Properties login) throws SQLException {
        return DriverManager.getConnection(url, login);
    }
}
