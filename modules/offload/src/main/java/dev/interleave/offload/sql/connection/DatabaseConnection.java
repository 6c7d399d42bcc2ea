package dev.interleave.offload.sql.connection;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.job.SqlStatement;
import dev.interleave.offload.sql.text.LexicalRule;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One open JDBC connection. A subclass holds all that is peculiar to its database and driver.
 *
 * <p>One thread uses it. Any thread may call {@link #interrupt} and {@link #abort}.
 */
public abstract sealed class DatabaseConnection implements AutoCloseable
        permits SqliteConnection, PostgresConnection, MariaDbConnection {
    private static final int PING_SECONDS = 10;
    private static final int OWN_STATEMENT_MILLIS = 60_000;

    final Connection jdbc;
    private final int timeoutOfUrl;
    private volatile boolean interrupted;

    DatabaseConnection(Connection jdbc) throws SQLException {
        this.jdbc = jdbc;
        timeoutOfUrl = jdbc.getNetworkTimeout();
    }

    /** Sets the connection up for durable transactions, and reads the settings that we depend on. */
    abstract void configure() throws SQLException;

    // Statements

    public abstract Set<LexicalRule> lexicalRules();

    public abstract SideEffects sideEffectsOf(SqlText text) throws SQLException;

    /** Tells whether a later job in the same transaction could change what this one does. Ask between transactions. */
    public boolean mustEndTransaction(SqlText text) throws SQLException {
        return false;
    }

    /** Hides what earlier jobs left in the session, before a job that {@linkplain SideEffects#usesSession uses it}. */
    public abstract void beforeSessionUse(Set<String> variables) throws SQLException;

    /** Undoes what such a job left, if {@link #beforeSessionUse} would not hide it. */
    public void afterSessionUse() throws SQLException {}

    /** Forgets what was learned from the catalogue, after a statement that may have changed it. */
    public void schemaChanged() throws SQLException {}

    /** Refuses a statement that the database would answer by closing the connection. */
    public void checkSize(SqlStatement statement) throws Fault {}

    public final PreparedStatement prepare(String sql) throws SQLException {
        return jdbc.prepareStatement(sql);
    }

    /** Prepares a statement that may be run many times. */
    public PreparedStatement prepareForJobs(String sql) throws SQLException {
        return prepare(sql);
    }

    /** Prepares a statement that {@link #join} has returned. */
    public PreparedStatement prepareJoined(String sql) throws SQLException {
        return prepareForJobs(sql);
    }

    public int placeholders(SqlText text, PreparedStatement statement) throws SQLException {
        return text.placeholders();
    }

    public abstract Binder binder(String sql, PreparedStatement statement);

    /** Returns the most statements in one JDBC batch. */
    public int batchLimit() {
        return 1024;
    }

    /**
     * Returns a multi-row insert that has the same outcome as this many single ones, or null if that is not certain.
     * The open transaction must have written to the table already, so that nobody can alter it until the commit.
     */
    public @Nullable String join(PlainInsert insert, int rows) throws SQLException {
        return null;
    }

    // Errors

    public abstract ErrorKind kindOf(SQLException failure);

    /** Tells whether the error of a statement outside a transaction proves that the statement had no effect. */
    public abstract boolean provesNoEffect(SqlText text, SQLException failure);

    /** Names the error without quoting anything. */
    public String codeOf(SQLException failure) {
        return "SQLState " + failure.getSQLState();
    }

    /** Returns the error's message, for the job's owner. */
    public String explain(SQLException failure) {
        return String.valueOf(failure.getMessage());
    }

    public final boolean isAlive() {
        try {
            return jdbc.isValid(PING_SECONDS);
        } catch (SQLException broken) {
            return false;
        }
    }

    // Transactions

    /** With auto-commit off, the first statement begins the transaction. */
    public void begin() throws SQLException {}

    public void commit() throws SQLException {
        jdbc.commit();
    }

    /** Returns false if the database says that some changes remain. */
    public boolean rollback() throws SQLException {
        jdbc.rollback();
        return true;
    }

    /** As {@link #rollback}. The savepoint stays. */
    public boolean rollbackTo(String savepoint) throws SQLException {
        execute("ROLLBACK TO SAVEPOINT " + savepoint);
        return true;
    }

    public void setSavepoint(String savepoint) throws SQLException {
        execute("SAVEPOINT " + savepoint);
    }

    /** Keeps what was done since the savepoint, and sets it anew. It checks deferred constraints first, if it can. */
    public abstract void moveSavepoint(String savepoint) throws SQLException;

    /** Tells whether a commit may find a broken constraint that {@link #moveSavepoint} did not. */
    public boolean hasUncheckedConstraints() throws SQLException {
        return false;
    }

    public void autoCommit(boolean on) throws SQLException {
        jdbc.setAutoCommit(on);
    }

    /** Our own statements are quick, so silence means a dead connection. A job may take as long as the URL allows. */
    public final void expectQuickReplies(boolean quick) throws SQLException {
        jdbc.setNetworkTimeout(Runnable::run, quick && timeoutOfUrl == 0 ? OWN_STATEMENT_MILLIS : timeoutOfUrl);
    }

    /** Returns how long after a commit a crash of the database can still undo it. */
    public Duration commitLag() {
        return Duration.ZERO;
    }

    // The progress table

    public abstract boolean hasProgressTable() throws SQLException;

    /** Returns what follows the column list in CREATE TABLE. */
    public String tableOptions() {
        return "";
    }

    /** Returns what follows the table's name in UPDATE. */
    public String indexHint() {
        return "";
    }

    // Interrupts

    /**
     * Asks the database to end the statement that is running, and does not wait. The request may miss that statement or hit
     * a later one, so the caller repeats it, and the connection must start no more work.
     */
    public final void interrupt() {
        interrupted = true;
        inBackground(this::cancelStatement);
    }

    /** As {@link #interrupt}, and closes the socket, in case the database does not answer. */
    public final void abort() {
        interrupt();
        inBackground(() -> jdbc.abort(Runnable::run));
    }

    public final boolean wasInterrupted() {
        return interrupted;
    }

    /** Tells whether the next transaction needs a new connection. */
    public boolean mustBeReplaced() {
        return interrupted;
    }

    abstract void cancelStatement() throws SQLException;

    private interface Action {
        void run() throws SQLException;
    }

    /** A driver cancels through a second connection, which hangs if the database does. */
    private static void inBackground(Action action) {
        Thread thread = new Thread(
                () -> {
                    try {
                        action.run();
                    } catch (SQLException alreadyClosed) {
                        // Then nothing is running.
                    }
                },
                "offload-cancel");
        thread.setDaemon(true);
        thread.start();
    }

    /** It may be a replica that lags, whose progress rows would look like a restore from an older copy. */
    static void refuseIfReadOnly(boolean readOnly) throws SQLException {
        if (readOnly) {
            throw new SQLException("the database is read-only");
        }
    }

    public final void execute(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Returns the first column of the first row, or the empty string. */
    final String query(String sql, String... values) throws SQLException {
        try (PreparedStatement statement = bound(sql, List.of(values));
                ResultSet rows = statement.executeQuery()) {
            return rows.next() ? Objects.requireNonNullElse(rows.getString(1), "") : "";
        }
    }

    final PreparedStatement bound(String sql, List<String> values) throws SQLException {
        PreparedStatement statement = jdbc.prepareStatement(sql);
        for (int i = 0; i < values.size(); i++) {
            statement.setString(i + 1, values.get(i));
        }
        return statement;
    }

    @Override
    public void close() {
        try {
            jdbc.close();
        } catch (SQLException alreadyBroken) {
            // The database rolls back when a connection goes, in whatever way.
        }
    }
}
