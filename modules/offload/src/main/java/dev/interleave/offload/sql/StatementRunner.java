package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.job.JobRequest;
import dev.interleave.offload.job.SqlStatement;
import dev.interleave.offload.sql.StatementCache.Prepared;
import dev.interleave.offload.sql.connection.DatabaseConnection;
import dev.interleave.offload.sql.connection.SideEffects;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SessionUse;
import dev.interleave.offload.sql.text.SqlText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks jobs and runs their statements over JDBC. Consecutive jobs with the same SQL share a JDBC batch, and plain
 * inserts are joined into multi-row ones.
 */
final class StatementRunner {
    /** Fewer jobs would not repay the question to the catalogue. */
    private static final int LEAST_TO_JOIN = 4 * StatementCache.JOINED_ROWS;

    /** A job's statements, each checked, and what they may do together. */
    private record Checked(List<SqlText> texts, SideEffects effects) {}

    private interface Step {
        void take() throws SQLException, Fault;
    }

    private final DatabaseConnection connection;
    private final StatementCache statements;
    private final RunControl control;

    /** The statement for the current run of jobs with one SQL, once the catalogue has said whether to join them. */
    private @Nullable Prepared forTheRun;

    StatementRunner(DatabaseConnection connection, StatementCache statements, RunControl control) {
        this.connection = connection;
        this.statements = statements;
        this.control = control;
    }

    /**
     * Runs the jobs in the open transaction.
     *
     * @throws Fault for a transient fault that no job is to blame for
     */
    void run(List<Job> jobs) throws StatementFailure, Fault {
        for (int next = 0, end; next < jobs.size(); next = end) {
            Job first = jobs.get(next);
            Checked checked = check(first);
            if (!checked.effects.transactional()) {
                throw StatementFailure.notTransactional(first);
            }
            if (next == 0 || !jobs.get(next - 1).isOnly(first.request().first().sql())) {
                forTheRun = null;
            }
            boolean batchable = checked.texts.get(0).batchable() && !checked.effects.usesSession();
            end = batchable && control.allowsBatches() ? endOfBatch(jobs, next) : next + 1;
            List<Job> starting = control.starting(jobs.subList(next, end));
            if (starting.size() == 1) {
                runOne(starting.get(0), checked);
            } else if (starting.size() > 1) {
                attempt(starting, 0, () -> runBatch(starting));
            }
        }
    }

    /** Runs a job in auto-commit mode. */
    void runAlone(Job job) throws StatementFailure, Fault {
        Checked checked = check(job);
        if (!control.starting(List.of(job)).isEmpty()) {
            runOne(job, checked);
        }
    }

    private int endOfBatch(List<Job> jobs, int start) {
        String sql = jobs.get(start).request().first().sql();
        int limit = start + Math.min(jobs.size() - start, connection.batchLimit());
        int end = start;
        while (end < limit && jobs.get(end).isOnly(sql)) {
            end++;
        }
        return Math.max(end, start + 1);
    }

    /** Looks at every statement before any runs, so that an atomic job is refused whole. */
    private Checked check(Job job) throws StatementFailure {
        JobRequest request = job.request();
        List<Job> suspect = List.of(job);
        if (request.problem() != null) {
            throw StatementFailure.refusal(Fault.invalid(request.problem()), suspect);
        }
        List<SqlText> texts = new ArrayList<>();
        for (SqlStatement statement : request.statements()) {
            attempt(suspect, texts.size(), () -> texts.add(statements.textOf(statement)));
        }
        try {
            SessionUse.requireSelfContained(texts);
        } catch (Fault refused) {
            throw StatementFailure.refusal(refused, suspect);
        }
        return new Checked(texts, sideEffectsOf(job, texts));
    }

    private SideEffects sideEffectsOf(Job job, List<SqlText> texts) throws StatementFailure {
        boolean transactional = true;
        boolean usesSession = false;
        Set<String> variables = new HashSet<>();
        for (int i = 0; i < texts.size(); i++) {
            SideEffects effects;
            try {
                effects = connection.sideEffectsOf(texts.get(i));
            } catch (SQLException failure) {
                throw StatementFailure.ofCatalogue(connection, failure, job);
            }
            if (!effects.transactional() && job.request().atomic()) {
                throw StatementFailure.notTransactional(job).inStatement(i);
            }
            transactional &= effects.transactional();
            usesSession |= effects.usesSession();
            variables.addAll(effects.variables());
        }
        return new SideEffects(transactional, usesSession, variables);
    }

    private void runBatch(List<Job> jobs) throws SQLException, Fault {
        SqlStatement statement = jobs.get(0).request().first();
        int odd = jobs.size() % StatementCache.JOINED_ROWS;
        if (jobs.size() < LEAST_TO_JOIN
                || jobs.stream().anyMatch(job -> job.recordBytes() > PlainInsert.MOST_JOB_BYTES)) {
            odd = jobs.size();
        } else if (odd == 0 && forTheRun == null) {
            // Some must go first, so that their lock keeps the table as the catalogue then describes it.
            odd = StatementCache.JOINED_ROWS;
        }
        if (odd > 0) {
            runBatch(jobs.subList(0, odd), statements.prepare(statement));
        }
        if (odd < jobs.size()) {
            forTheRun = forTheRun != null ? forTheRun : statements.prepareJoined(statement);
            runBatch(jobs.subList(odd, jobs.size()), forTheRun);
        }
    }

    private void runBatch(List<Job> jobs, Prepared prepared) throws SQLException, Fault {
        int each = prepared.jobs();
        for (int first = 0; first < jobs.size(); first += each) {
            for (int place = 0; place < each; place++) {
                SqlStatement statement = jobs.get(first + place).request().first();
                connection.checkSize(statement);
                prepared.bind(place, statement.bind());
            }
            prepared.statement().addBatch();
        }
        long[] counts = prepared.statement().executeLargeBatch();
        if (each > 1 && Arrays.stream(counts).anyMatch(count -> count != each)) {
            // A trigger on MariaDB 11.8 can skip a row. The search for a bad job then runs them in smaller groups.
            throw Fault.invalid("a joined insert has skipped rows");
        }
        for (int i = 0; i < jobs.size(); i++) {
            jobs.get(i).ran(0, counts[i / each] / each);
        }
    }

    private void runOne(Job job, Checked checked) throws StatementFailure {
        List<Job> suspect = List.of(job);
        int last = checked.texts.size() - 1;
        if (checked.effects.usesSession()) {
            attempt(suspect, 0, () -> connection.beforeSessionUse(checked.effects.variables()));
        }
        for (int i = 0; i <= last; i++) {
            int index = i;
            SqlStatement statement = job.request().statements().get(index);
            attempt(suspect, index, () -> job.ran(index, execute(statement, checked.texts.get(index))));
        }
        if (checked.effects.usesSession()) {
            attempt(suspect, last, connection::afterSessionUse);
        }
    }

    /** Returns the number of rows that were changed or returned. */
    private long execute(SqlStatement statement, SqlText text) throws SQLException, Fault {
        Prepared prepared = statements.prepare(statement);
        connection.checkSize(statement);
        prepared.bind(0, statement.bind());
        long count = 0;
        if (prepared.statement().execute()) {
            // SQLite computes a row only when it is asked for, so read them all.
            try (ResultSet rows = prepared.statement().getResultSet()) {
                while (rows.next()) {
                    count++;
                }
            }
        } else if (text.handlesRows()) {
            // After any other statement, SQLite still reports the count of the last write.
            count = Math.max(0, prepared.statement().getLargeUpdateCount());
        }
        if (!text.handlesRows() && !text.isCall()) {
            connection.schemaChanged();
        }
        return count;
    }

    /** Takes a step for the statement with this index in each of the jobs, and says whose failure it is. */
    private void attempt(List<Job> jobs, int index, Step step) throws StatementFailure {
        StatementFailure failure;
        try {
            step.take();
            return;
        } catch (SQLException error) {
            failure = StatementFailure.of(connection, error, jobs);
        } catch (Fault refused) {
            failure = StatementFailure.refusal(refused, jobs);
        } catch (RuntimeException driverFailure) {
            failure = StatementFailure.ofDriver(driverFailure, jobs);
        }
        JobRequest request = jobs.get(0).request();
        statements.unprepare(request.statements().get(index));
        throw request.atomic() ? failure.inStatement(index) : failure;
    }
}
