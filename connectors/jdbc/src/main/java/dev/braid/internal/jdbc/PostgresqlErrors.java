package dev.braid.internal.jdbc;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What only PostgreSQL's driver can tell of an error. It is apart so that another database needs no such driver. */
final class PostgresqlErrors {
    /**
     * The server's routines for a row security policy, whose SQLSTATE is also that of a missing grant, and for a trigger's
     * {@code RAISE}, which may give any. Unlike the messages, their names are never translated.
     */
    private static final Set<String> JUDGES_OF_ROWS = Set.of("ExecWithCheckOptions", "exec_stmt_raise");

    private PostgresqlErrors() {}

    static boolean isAboutTheRow(SQLException failure) {
        return SqlStates.underlying(failure) instanceof PSQLException error
                && !SqlStates.mayPass(failure)
                && Optional.ofNullable(error.getServerErrorMessage())
                        .map(ServerErrorMessage::getRoutine)
                        .filter(JUDGES_OF_ROWS::contains)
                        .isPresent();
    }
}
