package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.delivery.Fault.Kind;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.sql.SqlScanner.Rule;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;

/** One open connection. A subclass holds all that is peculiar to its database and driver. */
abstract sealed class Link implements AutoCloseable permits SqliteLink, PostgresLink, MariaDbLink {
    private static final int ANSWER_SECONDS = 10;

    final Connection connection;

    Link(Connection connection) {
        this.connection = connection;
    }

    /** Sets the connection up for durable transactions, and reads the settings that we depend on. */
    abstract void configure() throws SQLException;

    abstract Set<Rule> lexicalRules();

    /** Whether a rollback undoes the statement, as far as we can tell before running it. */
    abstract boolean transactional(SqlText text) throws SQLException;

    abstract Kind kindOf(SQLException failure);

    /** Whether a passing fault of a statement outside a transaction proves that the statement had no effect. */
    abstract boolean provesNoEffect(SqlText text, SQLException failure);

    abstract boolean hasProgressTable() throws SQLException;

    /** Names the error without quoting anything. */
    String codeOf(SQLException failure) {
        return "SQLState " + failure.getSQLState();
    }

    /** A database that is going down gives all sorts of errors, so a verdict counts only from one that still answers. */
    final boolean isAlive() {
        try {
            return connection.isValid(ANSWER_SECONDS);
        } catch (SQLException broken) {
            return false;
        }
    }

    final Fault fault(SQLException failure) {
        // A batch's own message spells out the statement with its values; the error proper comes next in the chain.
        SQLException cause = Objects.requireNonNullElse(failure.getNextException(), failure);
        return new Fault(kindOf(cause), codeOf(cause), String.valueOf(cause.getMessage()));
    }

    /** Whether the failure may be due only to a statement prepared before a table changed. */
    boolean mayBeStale(SQLException failure) {
        return false;
    }

    /** How long after a commit a crash of the database can still undo it. */
    Duration commitLag() {
        return Duration.ZERO;
    }

    int placeholders(SqlText text, PreparedStatement statement) throws SQLException {
        return text.placeholders();
    }

    Binder binder(String sql, PreparedStatement statement) {
        return new Binder(statement);
    }

    /** Refuses a job that the database would answer by hanging up. */
    void checkSize(Job job) throws Fault {}

    /** The most jobs in one JDBC batch. */
    int batchLimit() {
        return Integer.MAX_VALUE;
    }

    /** Undoes what the statement may have done to the connection. */
    void afterRunning(SqlText text) throws SQLException {}

    /** Follows the column list in CREATE TABLE. */
    String tableOptions() {
        return "";
    }

    /** Follows the table's name in UPDATE. */
    String indexHint() {
        return "";
    }

    /** With auto-commit off, the first statement begins the transaction. */
    void begin() throws SQLException {}

    void commit() throws SQLException {
        connection.commit();
    }

    /** Returns false if the database says that some changes remain. */
    boolean rollback() throws SQLException {
        connection.rollback();
        return true;
    }

    void autoCommit(boolean on) throws SQLException {
        connection.setAutoCommit(on);
    }

    /** It may be a replica that lags, whose progress rows would look like a restore from an older copy. */
    static void refuseIfReadOnly(boolean readOnly) throws SQLException {
        if (readOnly) {
            throw new SQLException("the database is read-only");
        }
    }

    final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column of the first row, or the empty string. */
    final String query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            return rows.next() ? Objects.requireNonNullElse(rows.getString(1), "") : "";
        }
    }

    /** From another thread, makes the call that is under way fail. */
    void abort() throws SQLException {
        connection.abort(Runnable::run);
    }

    @Override
    public final void close() {
        try {
            connection.close();
        } catch (SQLException alreadyBroken) {
            // The database rolls back when a connection goes, in whatever way.
        }
    }
}
