package dev.braid.internal.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.braid.connector.Endpoint;
import dev.braid.connector.Environment;
import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import dev.braid.internal.core.connect.EndpointSettings;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a source or sink connects. Nothing that it says has the password. */
final class Database {
    private static final String POSTGRESQL = "jdbc:postgresql:";

    /** Its groups are the user, the password, and the rest. */
    private static final Pattern POSTGRESQL_URL =
            Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:([^:@/]*)(?::([^/]*))?@)?([^@?]*)(?:\\?(.*))?");

    /** The driver has others that load classes and write files, which whoever may make a rule must not be able to do. */
    private static final List<String> PLAIN_PARAMETERS = List.of(
            "user",
            "password",
            "ssl",
            "sslmode",
            "sslpassword",
            "channelBinding",
            "currentSchema",
            "options",
            "ApplicationName",
            "connectTimeout",
            "loginTimeout",
            "socketTimeout",
            "tcpKeepAlive",
            "targetServerType",
            "prepareThreshold");

    private static final List<String> FILE_PARAMETERS = List.of("sslrootcert", "sslcert", "sslkey");

    private final String endpointName;
    private final Environment environment;
    private final Properties login = new Properties();
    private final String url;
    private final String place;

    private Database(Endpoint endpoint, Environment environment) {
        EndpointSettings settings = new EndpointSettings(endpoint);
        this.endpointName = endpoint.name();
        this.environment = environment;
        String given = settings.text("DBURL").orElseGet(() -> settings.required("URL", "postgres://127.0.0.1/shop"));
        Matcher parts = POSTGRESQL_URL.matcher(given);
        if (parts.matches()) {
            url = POSTGRESQL + "//" + parts.group(3) + (parts.group(3).contains("/") ? "" : "/");
            place = "the database at " + parts.group(3);
            login.putAll(Map.of(
                    "ApplicationName", "braid", "connectTimeout", "5", "loginTimeout", "8", "tcpKeepAlive", "true"));
            // Else the driver changes to binary results after a statement's fifth run, and spells some values
            // differently.
            login.putAll(Map.of("binaryTransfer", "false", "binaryTransferDisable", "POINT,BOX"));
            Optional.ofNullable(parts.group(1)).ifPresent(user -> login.put("user", unescape(user, settings)));
            Optional.ofNullable(parts.group(2))
                    .ifPresent(password -> login.put("password", unescape(password, settings)));
            Optional.ofNullable(parts.group(4))
                    .ifPresent(query -> addParameters(query, settings, endpoint.baseFolder()));
        } else if (given.startsWith("jdbc:") && !given.startsWith(POSTGRESQL) && Drivers.accept(given)) {
            url = given;
            place = "the database";
        } else {
            throw settings.invalid(
                    "URL",
                    "is not one that an installed driver takes",
                    "Write postgres://HOST:PORT/DATABASE. For another database, put its driver on BRAID_CLASSPATH and give its jdbc: URL.");
        }
        settings.text("USERNAME").ifPresent(user -> login.put("user", user));
        settings.text("PASSWORD").ifPresent(password -> login.put("password", password));
    }

    static Database of(Endpoint endpoint, Environment environment) {
        return new Database(endpoint, environment);
    }

    boolean isPostgresql() {
        return url.startsWith(POSTGRESQL);
    }

    Connection connect() throws SQLException {
        Connection connection = Drivers.connect(url, login);
        if (isPostgresql()) {
            // The driver would use the machine's zone, on which no result may depend.
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET TIME ZONE 'UTC'");
            } catch (SQLException e) {
                connection.close();
                throw e;
            }
        }
        return connection;
    }

    boolean isAboutTheRow(SQLException failure) {
        return SqlStates.isAboutTheRow(failure) || (isPostgresql() && PostgresqlErrors.isAboutTheRow(failure));
    }

    /** A sentence that says what went wrong, and where. */
    String describe(SQLException failure) {
        return "'" + endpointName + "' cannot use " + place + ": " + SqlStates.reason(failure) + ".";
    }

    BraidException error(ErrorCode code, SQLException failure) {
        String fix = "Check the table or query, and what this user may do.";
        if (SqlStates.isLoginRefused(failure)) {
            fix = "Check USERNAME and PASSWORD.";
        } else if (SqlStates.mayPass(failure)) {
            fix = "Check URL, and that the server is running.";
        }
        return new BraidException(code, describe(failure), fix).causedBy(failure);
    }

    void reportTrouble(@Nullable String trouble) {
        environment.reportTrouble(endpointName, trouble);
        if (trouble != null) {
            environment.warn(trouble);
        }
    }

    private void addParameters(String query, EndpointSettings settings, Path folder) {
        for (String parameter : query.split("&", -1)) {
            String[] nameAndValue = parameter.split("=", 2);
            String value = nameAndValue.length > 1 ? unescape(nameAndValue[1], settings) : "true";
            if (FILE_PARAMETERS.contains(nameAndValue[0])) {
                environment.checkAllowed(folder.resolve(value));
                value = folder.resolve(value).toString();
            } else if (!PLAIN_PARAMETERS.contains(nameAndValue[0])) {
                throw settings.invalid(
                        "URL",
                        "has a parameter that Braid does not pass on",
                        "Use only: " + String.join(", ", PLAIN_PARAMETERS) + ", " + String.join(", ", FILE_PARAMETERS)
                                + ".");
            }
            login.put(nameAndValue[0], value);
        }
    }

    private static String unescape(String text, EndpointSettings settings) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException mayShowASecret) {
            throw settings.invalid("URL", "has a % that starts no escape", "Write it as %25, or use PASSWORD.");
        }
    }
}
