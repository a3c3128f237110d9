package dev.braid.internal.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.Arrays;

/** Sorts a database's errors by their standard SQLSTATE. */
final class SqlStates {
    private SqlStates() {}

    /** A lost connection, a deadlock, a lack of resources, a lock or statement time-out, a restart, or a standby. */
    static boolean mayPass(SQLException failure) {
        return isIn(failure, "08", "40", "53", "25P03", "55P03", "57", "25006") && !isLoginRefused(failure);
    }

    static boolean isLoginRefused(SQLException failure) {
        return isIn(failure, "28", "08004");
    }

    /**
     * A value that does not suit its column, a constraint, a value for a generated column, a view's check, a value too
     * large to index, or a trigger's objection.
     */
    static boolean isAboutTheRow(SQLException failure) {
        return isIn(failure, "22", "23", "27", "428C9", "44", "54", "P0");
    }

    static boolean isAboutAValue(SQLException failure) {
        return isIn(failure, "22");
    }

    static boolean isUnknownTable(SQLException failure) {
        return isIn(failure, "42P01", "42S02", "3F000");
    }

    /** The database's own first line. A batch's message would quote the whole statement, with its values. */
    static String reason(SQLException failure) {
        String message = requireNonNullElse(underlying(failure).getMessage(), "it gave no reason");
        return message.lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^(ERROR|FATAL): ", "")
                .replaceFirst("\\.( Check that .*)?$", "");
    }

    private static boolean isIn(SQLException failure, String... prefixes) {
        String state = requireNonNullElse(underlying(failure).getSQLState(), "");
        return Arrays.stream(prefixes).anyMatch(state::startsWith);
    }

    static SQLException underlying(SQLException failure) {
        return requireNonNullElse(failure.getNextException(), failure);
    }
}
