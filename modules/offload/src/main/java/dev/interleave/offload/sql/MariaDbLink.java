package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.delivery.Fault.Kind;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.sql.SqlScanner.Rule;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** MariaDB commits before DDL, and cannot undo a write to MyISAM. It warns of neither in time, so we look first. */
final class MariaDbLink extends Link {
    /** The driver would otherwise splice values into the SQL, and use a bulk command that many inserts cannot. */
    static final Map<String, String> PROPERTIES = Map.of(
            "useServerPrepStmts", "true",
            "useBulkStmts", "false",
            "useBulkStmtsForInserts", "false",
            "cachePrepStmts", "false",
            "allowLocalInfile", "false",
            "connectTimeout", "10000");

    private static final int PACKET_TOO_LARGE = 1153;
    private static final int INCOMPLETE_ROLLBACK = 1196;
    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DEADLOCK = 1213;
    private static final int OPTION_PREVENTS_STATEMENT = 1290;
    private static final Set<Integer> READ_ONLY = Set.of(1036, 1792, 1836);

    /** Changed record, full disk, memory, limits, failed commit, changed table, killed connection. */
    private static final Set<Integer> PASSING =
            Set.of(1020, 1021, 1114, 1037, 1041, 1206, 1226, 1461, 1180, 1412, 1615, 1927, LOCK_WAIT_TIMEOUT, DEADLOCK);

    private final NonTransactionalTables nonTransactional = new NonTransactionalTables(this);
    private final Set<Rule> rules = EnumSet.of(Rule.MARIADB, Rule.BACKTICK_NAMES);
    private long packetLimit;
    private Duration commitLag = Duration.ZERO;

    MariaDbLink(Connection connection) {
        super(connection);
    }

    @Override
    void configure() throws SQLException {
        refuseIfReadOnly(!query("SELECT @@read_only").matches("0|OFF"));
        packetLimit = Long.parseLong(query("SELECT @@max_allowed_packet"));
        String mode = query("SELECT @@sql_mode");
        if (!mode.contains("NO_BACKSLASH_ESCAPES")) {
            rules.add(Rule.BACKSLASH_IN_SINGLE_QUOTES);
            if (!mode.contains("ANSI_QUOTES")) {
                rules.add(Rule.BACKSLASH_IN_DOUBLE_QUOTES);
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
    Set<Rule> lexicalRules() {
        return rules;
    }

    @Override
    boolean transactional(SqlText text) throws SQLException {
        return text.handlesRows() && !nonTransactional.reachedBy(text);
    }

    @Override
    Kind kindOf(SQLException failure) {
        boolean lost =
                String.valueOf(failure.getSQLState()).startsWith("08") && failure.getErrorCode() != PACKET_TOO_LARGE;
        return lost || readOnly(failure) || PASSING.contains(failure.getErrorCode()) ? Kind.PASSING : Kind.REJECTED;
    }

    private static boolean readOnly(SQLException failure) {
        return READ_ONLY.contains(failure.getErrorCode())
                || (failure.getErrorCode() == OPTION_PREVENTS_STATEMENT
                        && String.valueOf(failure.getMessage()).matches("(?s).*read[-_]only.*"));
    }

    @Override
    boolean provesNoEffect(SqlText text, SQLException failure) {
        if (text.verb().equals("CALL")) {
            return false;
        }
        // A write may wait for an InnoDB row after it has changed a MyISAM one. DDL takes its locks first.
        boolean locked = failure.getErrorCode() == LOCK_WAIT_TIMEOUT || failure.getErrorCode() == DEADLOCK;
        return readOnly(failure) || (locked && !text.handlesRows());
    }

    @Override
    boolean hasProgressTable() throws SQLException {
        return !query("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                        + " AND table_name = '" + ProgressTable.NAME + "'")
                .isEmpty();
    }

    @Override
    String codeOf(SQLException failure) {
        return super.codeOf(failure) + " (" + failure.getErrorCode() + ")";
    }

    @Override
    Duration commitLag() {
        return commitLag;
    }

    @Override
    void checkSize(Job job) throws Fault {
        // No value takes more than 11 bytes for its type and length, and a packet's header takes fewer than 32.
        long size = job.record().length + 11L * job.request().bind().size() + 32;
        if (size > packetLimit) {
            throw Fault.invalid("the job takes " + size + " bytes, and max_allowed_packet is " + packetLimit);
        }
    }

    /** The driver writes a whole batch before it reads, so the replies must fit in the socket's buffers. */
    @Override
    int batchLimit() {
        return 128;
    }

    @Override
    void afterRunning(SqlText text) {
        if (!text.handlesRows()) {
            nonTransactional.forget();
        }
    }

    @Override
    String tableOptions() {
        return " ENGINE = InnoDB";
    }

    /** A scan of this tiny table would lock the other workers' rows as well. */
    @Override
    String indexHint() {
        return " FORCE INDEX (PRIMARY)";
    }

    @Override
    boolean rollback() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() == INCOMPLETE_ROLLBACK) {
                    nonTransactional.forget();
                    return false;
                }
            }
        }
        return true;
    }
}
