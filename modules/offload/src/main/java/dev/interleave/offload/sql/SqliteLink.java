package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault.Kind;
import dev.interleave.offload.sql.SqlScanner.Rule;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQLite ends a transaction by itself after some errors, and its driver does not notice. So we leave the driver in
 * auto-commit mode and write BEGIN, COMMIT and ROLLBACK ourselves.
 */
final class SqliteLink extends Link {
    /** The driver would otherwise run a query for the new row's key after each insert. */
    static final Map<String, String> PROPERTIES = Map.of("busy_timeout", "1000", "jdbc.get_generated_keys", "false");

    private static final Set<Rule> RULES = Set.of(Rule.BRACKET_NAMES, Rule.BACKTICK_NAMES);
    private static final Pattern RESULT_NAME = Pattern.compile("^\\[(SQLITE_\\w+)]");

    /** PERM, BUSY, LOCKED, NOMEM, READONLY, INTERRUPT, IOERR, CORRUPT, FULL, CANTOPEN, PROTOCOL, SCHEMA, NOTADB. */
    private static final Set<Integer> PASSING = Set.of(3, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 17, 26);

    private volatile @Nullable Statement interrupter;

    SqliteLink(Connection connection) {
        super(connection);
    }

    @Override
    void configure() throws SQLException {
        execute("PRAGMA journal_mode = WAL");
        // NORMAL does not sync a commit, and we delete a job once it is committed. fullfsync matters on macOS only.
        execute("PRAGMA synchronous = FULL");
        execute("PRAGMA fullfsync = ON");
        interrupter = connection.createStatement();
    }

    @Override
    Set<Rule> lexicalRules() {
        return RULES;
    }

    @Override
    boolean transactional(SqlText text) {
        return !text.verb().equals("VACUUM");
    }

    @Override
    Kind kindOf(SQLException failure) {
        return PASSING.contains(failure.getErrorCode()) ? Kind.PASSING : Kind.REJECTED;
    }

    /** VACUUM is atomic by itself. */
    @Override
    boolean provesNoEffect(SqlText text, SQLException failure) {
        return true;
    }

    @Override
    boolean hasProgressTable() throws SQLException {
        return !query("SELECT name FROM sqlite_master WHERE name = '" + ProgressTable.NAME + "'")
                .isEmpty();
    }

    /** SQLite has no SQLState. */
    @Override
    String codeOf(SQLException failure) {
        Matcher name = RESULT_NAME.matcher(String.valueOf(failure.getMessage()));
        return name.find() ? name.group(1) : "SQLite error " + failure.getErrorCode();
    }

    /** SQLite also has numbered and named placeholders, and counts them for free. */
    @Override
    int placeholders(SqlText text, PreparedStatement statement) throws SQLException {
        return statement.getParameterMetaData().getParameterCount();
    }

    @Override
    Binder binder(String sql, PreparedStatement statement) {
        return new Binder.ForSqlite(statement);
    }

    @Override
    String tableOptions() {
        return " WITHOUT ROWID";
    }

    @Override
    void begin() throws SQLException {
        execute("BEGIN IMMEDIATE");
    }

    @Override
    void commit() throws SQLException {
        execute("COMMIT");
    }

    @Override
    boolean rollback() throws SQLException {
        // A savepoint begins a transaction if none is open, so ROLLBACK fails only for a real reason.
        execute("SAVEPOINT still_open");
        execute("ROLLBACK");
        return true;
    }

    @Override
    void autoCommit(boolean on) {}

    /** The driver's abort does nothing, but cancelling any statement interrupts the whole connection. */
    @Override
    void abort() throws SQLException {
        Statement statement = interrupter;
        if (statement != null && !connection.isClosed()) {
            statement.cancel();
        }
    }
}
