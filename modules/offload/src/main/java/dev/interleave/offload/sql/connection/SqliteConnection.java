package dev.interleave.offload.sql.connection;

import dev.interleave.offload.sql.text.LexicalRule;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A connection to SQLite. It ends a transaction by itself after some errors, and its driver does not notice. So we leave
 * the driver in auto-commit mode and write BEGIN, COMMIT and ROLLBACK ourselves.
 */
final class SqliteConnection extends DatabaseConnection {
    /**
     * The driver would otherwise run a query for the new row's key after each insert. The cache, in KiB if negative, holds
     * the index pages that one batch changes; SQLite's 2 MB would write many of them several times.
     */
    static final Map<String, String> DEFAULTS =
            Map.of("busy_timeout", "1000", "jdbc.get_generated_keys", "false", "cache_size", "-32768");

    private static final Set<LexicalRule> RULES = Set.of(LexicalRule.SQLITE);
    private static final Pattern RESULT_NAME = Pattern.compile("^\\[(SQLITE_\\w+)]");

    private static final int BUSY = 5;
    private static final int FULL = 13;

    /** PERM, LOCKED, NOMEM, READONLY, INTERRUPT, IOERR, CORRUPT, CANTOPEN, PROTOCOL, SCHEMA, NOTADB. */
    private static final Set<Integer> AMBIGUOUS = Set.of(3, 6, 7, 8, 9, 10, 11, 14, 15, 17, 26);

    /**
     * Finds a table whose rows cannot tell whether they come in one statement. A trigger or a conflict clause may skip a
     * row. Broken foreign keys are counted over a whole statement, so a later row could make up for an earlier one.
     */
    private static final String JOINABLE = """
            SELECT 1 FROM sqlite_master WHERE tbl_name = ?1 COLLATE NOCASE
                AND NOT EXISTS (SELECT 1 FROM pragma_foreign_key_list(?1), pragma_foreign_keys WHERE foreign_keys)
            GROUP BY '' HAVING sum(type = 'table' AND sql LIKE 'CREATE TABLE%' AND sql NOT LIKE '%CONFLICT%') = 1
                AND sum(type = 'trigger') = 0
            """;

    private final SqliteCatalogue catalogue = new SqliteCatalogue(this);
    private final Statement canceller;

    /** Kept, since it takes longer to prepare than to run, and each transaction asks. */
    private @Nullable PreparedStatement joinable;

    SqliteConnection(Connection jdbc) throws SQLException {
        super(jdbc);
        canceller = jdbc.createStatement();
    }

    @Override
    void configure() throws SQLException {
        execute("PRAGMA journal_mode = WAL");
        // NORMAL does not sync a commit, and we delete a job once it is committed. fullfsync matters on macOS only.
        execute("PRAGMA synchronous = FULL");
        execute("PRAGMA fullfsync = ON");
    }

    @Override
    public Set<LexicalRule> lexicalRules() {
        return RULES;
    }

    @Override
    public SideEffects sideEffectsOf(SqlText text) throws SQLException {
        boolean readsSession = text.session().readsSession() || (text.handlesRows() && catalogue.findingFor(text));
        return new SideEffects(!text.verb().equals("VACUUM"), readsSession, Set.of());
    }

    @Override
    public void schemaChanged() {
        catalogue.forget();
    }

    /** Only a write can set last_insert_rowid() and changes() to 0, as they are on a new connection. */
    @Override
    public void beforeSessionUse(Set<String> variables) throws SQLException {
        execute("CREATE TEMP TABLE IF NOT EXISTS interleave_reset (id INTEGER PRIMARY KEY)");
        execute("REPLACE INTO temp.interleave_reset VALUES (0)");
        execute("DELETE FROM temp.interleave_reset WHERE id = 1");
    }

    /** With numbered placeholders, the count is the highest number. */
    @Override
    public int placeholders(SqlText text, PreparedStatement statement) throws SQLException {
        return statement.getParameterMetaData().getParameterCount();
    }

    @Override
    public Binder binder(String sql, PreparedStatement statement) {
        return new Binder(statement);
    }

    /** OR FAIL spares SQLite a statement journal. After an error we roll back anyway. */
    @Override
    public @Nullable String join(PlainInsert insert, int rows) throws SQLException {
        PreparedStatement query = joinable != null ? joinable : prepare(JOINABLE);
        joinable = query;
        query.setString(1, insert.tableName());
        try (ResultSet found = query.executeQuery()) {
            return found.next() ? insert.joined("INSERT OR FAIL", rows) : null;
        } catch (SQLException failure) {
            // After some errors the driver has finalized the statement, though isClosed does not say so.
            joinable = null;
            try (query) {
                throw failure;
            }
        }
    }

    @Override
    public ErrorKind kindOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case BUSY -> ErrorKind.CONTENTION;
            case FULL -> hasRunOutOfIds() ? ErrorKind.AMBIGUOUS : ErrorKind.NO_SPACE;
            default -> AMBIGUOUS.contains(failure.getErrorCode()) ? ErrorKind.AMBIGUOUS : ErrorKind.BAD_JOB;
        };
    }

    /** An AUTOINCREMENT table that has used the greatest id gives the error of a full disk. */
    private boolean hasRunOutOfIds() {
        try {
            return !query("SELECT 1 FROM sqlite_sequence WHERE seq = " + Long.MAX_VALUE)
                    .isEmpty();
        } catch (SQLException noSuchTable) {
            return false;
        }
    }

    /** VACUUM is atomic by itself. */
    @Override
    public boolean provesNoEffect(SqlText text, SQLException failure) {
        return true;
    }

    /** SQLite has no SQLState. */
    @Override
    public String codeOf(SQLException failure) {
        Matcher name = RESULT_NAME.matcher(String.valueOf(failure.getMessage()));
        return name.find() ? name.group(1) : "SQLite error " + failure.getErrorCode();
    }

    @Override
    public void begin() throws SQLException {
        execute("BEGIN IMMEDIATE");
    }

    @Override
    public void commit() throws SQLException {
        execute("COMMIT");
    }

    @Override
    public boolean rollback() throws SQLException {
        // A savepoint begins a transaction if none is open, so ROLLBACK fails only for a real reason.
        execute("SAVEPOINT still_open");
        execute("ROLLBACK");
        return true;
    }

    @Override
    public void moveSavepoint(String savepoint) throws SQLException {
        execute("RELEASE " + savepoint);
        execute("SAVEPOINT " + savepoint);
    }

    @Override
    public boolean hasUncheckedConstraints() throws SQLException {
        return query("PRAGMA foreign_keys").equals("1")
                && !query("SELECT 1 FROM sqlite_master WHERE sql LIKE '%DEFERRED%'")
                        .isEmpty();
    }

    @Override
    public void autoCommit(boolean on) {}

    @Override
    public boolean hasProgressTable() throws SQLException {
        return !query("SELECT name FROM sqlite_master WHERE name = ?", SqlText.PROGRESS_TABLE)
                .isEmpty();
    }

    @Override
    public String tableOptions() {
        return " WITHOUT ROWID";
    }

    /** Cancelling any statement interrupts the whole connection. The lock keeps native code off a closed one. */
    @Override
    synchronized void cancelStatement() throws SQLException {
        if (!jdbc.isClosed()) {
            canceller.cancel();
        }
    }

    @Override
    public synchronized void close() {
        super.close();
    }
}
