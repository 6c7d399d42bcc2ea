package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault.Kind;
import dev.interleave.offload.sql.SqlScanner.Rule;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** PostgreSQL says itself when a statement cannot be in a transaction, so we need not guess. */
final class PostgresLink extends Link {
    /** With an unspecified type, the string "42" fits an integer column, as it does in the other databases. */
    static final Map<String, String> PROPERTIES = Map.of(
            "stringtype",
            "unspecified",
            "tcpKeepAlive",
            "true",
            "loginTimeout",
            "30",
            "ApplicationName",
            "interleave-offload");

    private static final System.Logger LOG = System.getLogger(PostgresLink.class.getName());

    /** Connection, serialization and deadlock, resources, lock, shutdown, system, read-only, idle timeout. */
    private static final Pattern PASSING =
            Pattern.compile("080..|40001|40003|40P01|53[0-3]00|55P03|57P..|58...|25006|25P03");

    /** "Cannot run inside a transaction block", and a procedure that tries to commit. */
    private static final Set<String> NEEDS_AUTO_COMMIT = Set.of("25001", "2D000");

    private static final Pattern STALE = Pattern.compile("(0A|22|26|42)...");
    private static final Set<String> RUNS_CODE = Set.of("SELECT", "DO", "CALL");

    private Set<Rule> rules = Set.of(Rule.POSTGRES);
    private String settings = "";

    PostgresLink(Connection connection) {
        super(connection);
    }

    @Override
    void configure() throws SQLException {
        refuseIfReadOnly(query("SHOW transaction_read_only").equals("on"));
        // If our machine dies in a transaction, the server must let go of the progress rows without being told.
        settings = "SET idle_in_transaction_session_timeout = '60s'";
        if (query("SHOW synchronous_commit").equals("off")) {
            settings += "; SET synchronous_commit = local";
        }
        execute(settings);
        if (query("SHOW fsync").equals("off")) {
            LOG.log(Level.WARNING, "PostgreSQL runs with fsync=off: if its machine crashes, committed jobs are lost");
        }
        if (query("SHOW standard_conforming_strings").equals("off")) {
            rules = Set.of(Rule.POSTGRES, Rule.BACKSLASH_IN_SINGLE_QUOTES);
        }
        autoCommit(false);
    }

    @Override
    Set<Rule> lexicalRules() {
        return rules;
    }

    @Override
    boolean transactional(SqlText text) {
        return true;
    }

    @Override
    Kind kindOf(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (NEEDS_AUTO_COMMIT.contains(state)) {
            return Kind.NOT_TRANSACTIONAL;
        }
        return PASSING.matcher(state).matches() ? Kind.PASSING : Kind.REJECTED;
    }

    @Override
    boolean provesNoEffect(SqlText text, SQLException failure) {
        // A procedure may have committed a part; maintenance does no harm if it is repeated.
        return !RUNS_CODE.contains(text.verb()) && Set.of("25006", "55P03").contains(failure.getSQLState() + "");
    }

    @Override
    boolean hasProgressTable() throws SQLException {
        return !query("SELECT to_regclass('" + ProgressTable.NAME + "')").isEmpty();
    }

    /** A prepared statement keeps the types that its placeholders and columns had at first. */
    @Override
    boolean mayBeStale(SQLException failure) {
        return STALE.matcher(String.valueOf(failure.getSQLState())).matches();
    }

    @Override
    Binder binder(String sql, PreparedStatement statement) {
        return new Binder.ForPostgres(statement, sql);
    }

    @Override
    void afterRunning(SqlText text) throws SQLException {
        if (RUNS_CODE.contains(text.verb())) {
            execute("RESET ALL; RESET ROLE; " + settings);
        }
    }

    @Override
    boolean rollback() throws SQLException {
        connection.rollback();
        // The driver keeps server-side statements after we close them, until it sees this command.
        autoCommit(true);
        execute("DEALLOCATE ALL");
        autoCommit(false);
        return true;
    }
}
