package dev.interleave.offload.sql.connection;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.job.SqlStatement;
import dev.interleave.offload.sql.text.LexicalRule;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SqlText;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A connection to MariaDB or MySQL. They commit before DDL, and cannot undo a write to MyISAM. They warn of neither in
 * time, so we look first.
 */
final class MariaDbConnection extends DatabaseConnection {
    /** The driver would otherwise splice values into the SQL. */
    static final Map<String, String> DEFAULTS = Map.of(
            "useServerPrepStmts", "true",
            "cachePrepStmts", "false",
            "allowLocalInfile", "false",
            "connectTimeout", "10000");

    /** Joining the statements of a batch would lose their counts, and many inserts cannot use the bulk command. */
    static final String REQUIRED = "useBulkStmts=false&useBulkStmtsForInserts=false&rewriteBatchedStatements=false";

    private static final int PACKET_TOO_LARGE = 1153;
    private static final int INCOMPLETE_ROLLBACK = 1196;
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DEADLOCK = 1213;
    private static final int OPTION_PREVENTS_STATEMENT = 1290;
    private static final Set<Integer> READ_ONLY = Set.of(1036, 1792, 1836);
    /** A changed record, a lock, a changed table. */
    private static final Set<Integer> CONTENTION = Set.of(1020, LOCK_WAIT_TIMEOUT, 1412);
    /** A full disk, and a full table, which is how InnoDB reports one. */
    private static final Set<Integer> NO_SPACE = Set.of(1021, 1114);
    /** KILL QUERY, and the statement timeouts of MariaDB and MySQL. */
    private static final Set<Integer> CANCELLED = Set.of(1317, 1969, 3024);
    /** An engine's error, memory, limits, a failed commit, a stale statement, a killed connection. */
    private static final Set<Integer> AMBIGUOUS = Set.of(1030, 1037, 1041, 1206, 1226, 1461, 1180, 1615, 1927);

    private static final int MOST_DECIMAL_DIGITS = 65;
    private static final int MOST_DECIMAL_PLACES = 30;

    private final MariaDbCatalogue catalogue = new MariaDbCatalogue(this);
    private final Set<LexicalRule> rules = EnumSet.of(LexicalRule.MARIADB);
    private long packetLimit;
    private boolean strict;
    private boolean spoiled;
    private Duration commitLag = Duration.ZERO;

    MariaDbConnection(Connection jdbc) throws SQLException {
        super(jdbc);
    }

    @Override
    void configure() throws SQLException {
        refuseIfReadOnly(!query("SELECT @@read_only").matches("0|OFF"));
        packetLimit = Long.parseLong(query("SELECT @@max_allowed_packet"));
        String mode = query("SELECT @@sql_mode");
        strict = mode.contains("STRICT_TRANS_TABLES") || mode.contains("STRICT_ALL_TABLES");
        if (!mode.contains("ANSI_QUOTES")) {
            rules.add(LexicalRule.DOUBLE_QUOTED_STRINGS);
        }
        if (!mode.contains("NO_BACKSLASH_ESCAPES")) {
            rules.add(LexicalRule.BACKSLASH_IN_SINGLE_QUOTES);
            if (!mode.contains("ANSI_QUOTES")) {
                rules.add(LexicalRule.BACKSLASH_IN_DOUBLE_QUOTES);
            }
        }
        // No session can change this. At 0 and 2 the log is synced on a timer, to which we add a wide margin.
        if (Set.of("0", "2").contains(query("SELECT @@innodb_flush_log_at_trx_commit"))) {
            commitLag = Duration.ofSeconds(10 + 2 * Long.parseLong(query("SELECT @@innodb_flush_log_at_timeout")));
        }
        if (query("SELECT VERSION()").contains("MariaDB")) {
            // If our machine dies in a transaction, the server must let go of the progress rows without being told.
            execute("SET SESSION idle_write_transaction_timeout = 60");
        }
        // Not BEGIN: a deadlock ends the transaction, and the rest of a pipelined batch would then commit by itself.
        autoCommit(false);
    }

    @Override
    public Set<LexicalRule> lexicalRules() {
        return rules;
    }

    @Override
    public SideEffects sideEffectsOf(SqlText text) throws SQLException {
        MariaDbCatalogue.Finding finding = catalogue.findingFor(text);
        spoiled |= finding.spoilsSession();
        SideEffects reached = finding.effects();
        Set<String> variables = new HashSet<>(reached.variables());
        variables.addAll(text.session().variables());
        return new SideEffects(
                text.handlesRows() && reached.transactional(),
                reached.usesSession() || text.session().readsSession(),
                variables);
    }

    /** Only a new connection undoes a changed setting, so no job may follow on this one. */
    @Override
    public boolean mustEndTransaction(SqlText text) throws SQLException {
        return catalogue.findingFor(text).spoilsSession();
    }

    @Override
    public boolean mustBeReplaced() {
        return spoiled || super.mustBeReplaced();
    }

    /** As on a new connection: the last id is 0, and each variable is null. */
    @Override
    public void beforeSessionUse(Set<String> variables) throws SQLException {
        execute("DO LAST_INSERT_ID(0)"
                + variables.stream()
                        .map(name -> ", @" + quoted(name) + " := NULL")
                        .collect(Collectors.joining()));
    }

    static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    @Override
    public void schemaChanged() {
        catalogue.forget();
    }

    @Override
    public void checkSize(SqlStatement statement) throws Fault {
        // No value takes more than 11 bytes for its type and length, and a packet's header takes fewer than 32.
        long size = 32 + sizeOf(statement.sql());
        for (Object value : statement.bind()) {
            size += 11 + sizeOf(value);
        }
        if (size > packetLimit) {
            throw Fault.invalid("the statement takes " + size + " bytes, and max_allowed_packet is " + packetLimit);
        }
    }

    private static long sizeOf(@Nullable Object value) {
        if (value instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8).length;
        } else if (value instanceof byte[] bytes) {
            return bytes.length;
        }
        return value instanceof BigDecimal number ? number.precision() + MOST_DECIMAL_DIGITS : 0;
    }

    @Override
    public Binder binder(String sql, PreparedStatement statement) {
        return new Binder(statement) {
            /** The server would silently clamp or round a decimal that its own type cannot hold. */
            @Override
            void bindDecimal(int index, BigDecimal number) throws SQLException {
                int digits = number.precision() - Math.min(0, number.scale());
                if (digits <= MOST_DECIMAL_DIGITS && number.scale() <= MOST_DECIMAL_PLACES) {
                    statement.setBigDecimal(index, number);
                } else {
                    super.bindDecimal(index, number);
                }
            }
        };
    }

    /**
     * Triggers and constraints see each row in its turn. But outside strict mode, a null that fails a single insert is
     * replaced with a default in a joined one.
     */
    @Override
    public @Nullable String join(PlainInsert insert, int rows) {
        return strict && packetLimit >= PlainInsert.MOST_JOINED_BYTES ? insert.joined("INSERT", rows) : null;
    }

    /** Has the server prepare it now. Its reply describes every placeholder, and must not wait behind a batch. */
    @Override
    public PreparedStatement prepareJoined(String sql) throws SQLException {
        PreparedStatement statement = prepareForJobs(sql);
        statement.getParameterMetaData();
        return statement;
    }

    /** The driver writes a whole batch before it reads, so the replies must fit in the socket's buffers. */
    @Override
    public int batchLimit() {
        return 128;
    }

    @Override
    public ErrorKind kindOf(SQLException failure) {
        int code = failure.getErrorCode();
        if (String.valueOf(failure.getSQLState()).startsWith("45")) {
            // SIGNAL may give any error number.
            return ErrorKind.BAD_JOB;
        } else if (code == DEADLOCK) {
            return ErrorKind.DEADLOCK;
        } else if (CONTENTION.contains(code)) {
            return ErrorKind.CONTENTION;
        } else if (NO_SPACE.contains(code)) {
            return ErrorKind.NO_SPACE;
        } else if (CANCELLED.contains(code)) {
            return ErrorKind.CANCELLED;
        }
        boolean lost = String.valueOf(failure.getSQLState()).startsWith("08") && code != PACKET_TOO_LARGE;
        return lost || readOnly(failure) || AMBIGUOUS.contains(code) ? ErrorKind.AMBIGUOUS : ErrorKind.BAD_JOB;
    }

    private static boolean readOnly(SQLException failure) {
        return READ_ONLY.contains(failure.getErrorCode())
                || (failure.getErrorCode() == OPTION_PREVENTS_STATEMENT
                        && String.valueOf(failure.getMessage()).matches("(?s).*read[-_]only.*"));
    }

    @Override
    public boolean provesNoEffect(SqlText text, SQLException failure) {
        if (text.isCall()) {
            return false;
        }
        // A write may wait for an InnoDB row after it has changed a MyISAM one. DDL takes its locks first.
        boolean locked = failure.getErrorCode() == LOCK_WAIT_TIMEOUT || failure.getErrorCode() == DEADLOCK;
        return readOnly(failure) || (locked && !text.handlesRows());
    }

    @Override
    public String codeOf(SQLException failure) {
        return super.codeOf(failure) + " (" + failure.getErrorCode() + ")";
    }

    @Override
    public boolean rollback() throws SQLException {
        return rollBackWhole("ROLLBACK");
    }

    @Override
    public boolean rollbackTo(String savepoint) throws SQLException {
        return rollBackWhole("ROLLBACK TO SAVEPOINT " + savepoint);
    }

    /** A savepoint replaces an older one of the same name. */
    @Override
    public void moveSavepoint(String savepoint) throws SQLException {
        execute("SAVEPOINT " + savepoint);
    }

    private boolean rollBackWhole(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.execute(sql);
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() == INCOMPLETE_ROLLBACK) {
                    catalogue.forget();
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public Duration commitLag() {
        return commitLag;
    }

    @Override
    public boolean hasProgressTable() throws SQLException {
        String sql = "SELECT 1 FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?";
        return !query(sql, SqlText.PROGRESS_TABLE).isEmpty();
    }

    @Override
    public String tableOptions() {
        return " ENGINE = InnoDB";
    }

    /** A scan of this tiny table would lock the other workers' rows as well. */
    @Override
    public String indexHint() {
        return " FORCE INDEX (PRIMARY)";
    }

    /** The driver's abort sends KILL. KILL QUERY would end one statement, and let the rest of a batch run. */
    @Override
    void cancelStatement() throws SQLException {
        jdbc.abort(Runnable::run);
    }
}
