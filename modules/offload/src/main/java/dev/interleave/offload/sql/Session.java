package dev.interleave.offload.sql;

import dev.interleave.offload.delivery.Database;
import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.delivery.Fault.Kind;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.job.Lanes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A worker's view of the database over JDBC. It connects when it has to, and hangs up after any passing fault, so that
 * the next attempt starts clean and finds a new primary if there is one. One thread uses it, {@link #abort} aside.
 */
public final class Session implements Database<Job>, AutoCloseable {
    private record Open(Link link, ProgressTable progress, JobRunner runner) {}

    private final DatabaseUrl url;
    private final Stamps stamps;
    private final Suspect suspect = new Suspect();
    private volatile @Nullable Open open;
    private volatile boolean aborted;
    private Lanes lanes = Lanes.ALL;
    private Duration commitLag = Duration.ZERO;

    private long from;
    private long to;
    private long failuresStamped;
    private boolean ranJobs;
    private boolean hangUpAfterRollback;

    public Session(DatabaseUrl url, Stamps stamps) {
        this.url = url;
        this.stamps = stamps;
    }

    /** Chooses the lanes whose common position this is from now on. */
    public void serve(Lanes lanes) {
        this.lanes = lanes;
    }

    /** The rows of all this journal's lanes, in order; none if the database has never seen the journal. */
    public List<Progress> readProgress() throws Fault {
        try {
            return open().progress.read();
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
    }

    /** Stores the rows of all lanes. Only with {@code replace} may there be rows already. */
    public void writeProgress(List<Progress> rows, boolean replace) throws Fault {
        try {
            open().progress.write(rows, replace);
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
    }

    /** How long after a commit a crash of the database can still undo it. */
    public Duration commitLag() {
        return commitLag;
    }

    @Override
    public long position() throws Fault {
        return readProgress().stream()
                .filter(row -> lanes.contains(row.lane()))
                .mapToLong(Progress::position)
                .min()
                .orElse(0);
    }

    @Override
    public boolean advance(long from, long to) throws Fault {
        this.from = from;
        this.to = to;
        failuresStamped = stamps.failures();
        ranJobs = false;
        try {
            Open current = open();
            current.link.begin();
            return current.progress.advance(lanes, from, to, stamps);
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
    }

    @Override
    public void run(List<Job> jobs) throws Fault {
        Open current = inTransaction();
        boolean singleAndCached = jobs.size() == 1 && current.runner.hasPrepared(jobs.get(0));
        ranJobs = true;
        try {
            current.runner.run(jobs);
        } catch (SQLException failure) {
            if (singleAndCached && current.link.mayBeStale(failure)) {
                runFreshlyPrepared(jobs);
            } else {
                throw blame(current.link, jobs, failure);
            }
        } catch (RuntimeException driverFailure) {
            throw rejectedByDriver(driverFailure);
        }
    }

    private void runFreshlyPrepared(List<Job> jobs) throws Fault {
        rollback();
        if (!advance(from, to)) {
            throw Fault.passing("the database's position is not where it was");
        }
        run(jobs);
    }

    private Fault blame(Link link, List<Job> jobs, SQLException failure) {
        Fault fault = link.fault(failure);
        if (link.isAlive()) {
            // Not yet: the rollback may have something to tell us.
            hangUpAfterRollback = fault.kind() == Kind.PASSING;
            return fault;
        }
        close();
        if (jobs.size() == 1 && !aborted && suspect.keepsLosingConnections(jobs.get(0))) {
            return new Fault(
                    Kind.REJECTED, fault.code(), "the job lost its connection again and again: " + fault.detail());
        }
        return new Fault(Kind.PASSING, fault.code(), fault.detail());
    }

    @Override
    public void commit() throws Fault {
        Open current = inTransaction();
        try {
            if (stamps.failures() != failuresStamped) {
                current.progress.countFailures(lanes, stamps.failures());
            }
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
        try {
            current.link.commit();
        } catch (SQLException failure) {
            throw blame(current.link, List.of(), failure);
        }
    }

    @Override
    public void rollback() throws Fault {
        Open current = open;
        if (current == null) {
            return;
        }
        try {
            boolean complete = current.link.rollback();
            current.runner.forgetStatements();
            if (hangUpAfterRollback) {
                close();
            }
            if (!complete && ranJobs) {
                throw Fault.unknownOutcome(
                        "its transaction was rolled back, but wrote to a table without transactions");
            }
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
    }

    @Override
    public void runAlone(Job job) throws Fault {
        Open current;
        SqlText text;
        try {
            current = open();
            text = current.runner.textOf(job);
            current.link.autoCommit(true);
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
        try {
            current.runner.runOne(job);
            if (text.verb().equals("CALL")) {
                endCall(current.link);
            }
        } catch (SQLException failure) {
            throw outcomeOf(current.link, text, failure);
        } catch (RuntimeException driverFailure) {
            close();
            throw rejectedByDriver(driverFailure);
        } finally {
            resumeTransactions();
        }
    }

    /** A procedure may leave a transaction open, and the connection changed in any way. */
    private void endCall(Link link) throws SQLException {
        link.execute("COMMIT");
        close();
    }

    private Fault outcomeOf(Link link, SqlText text, SQLException failure) {
        Fault fault = link.fault(failure);
        boolean alive = link.isAlive();
        if (!alive || fault.kind() == Kind.PASSING || text.verb().equals("CALL")) {
            close();
        }
        if (alive && fault.kind() != Kind.PASSING) {
            return new Fault(
                    Kind.REJECTED,
                    fault.code(),
                    fault.detail() + " (the job ran outside a transaction, so any part that succeeded stays)");
        }
        return fault.kind() == Kind.PASSING && link.provesNoEffect(text, failure)
                ? fault
                : Fault.unknownOutcome("it was running outside a transaction: " + fault.detail());
    }

    private void resumeTransactions() {
        Open current = open;
        if (current != null) {
            try {
                current.link.autoCommit(false);
                current.runner.forgetStatements();
            } catch (SQLException broken) {
                close();
            }
        }
    }

    private static Fault rejectedByDriver(RuntimeException failure) {
        return new Fault(Kind.REJECTED, failure.getClass().getSimpleName(), failure.toString());
    }

    /** No job is to blame when a statement of our own fails, and its message quotes no job's values. */
    private Fault unavailable(SQLException failure) {
        close();
        return Fault.passing(String.valueOf(failure.getMessage())
                .replaceFirst("^\\(conn=\\d+\\) ", "")
                .replaceAll("\\s+", " "));
    }

    private Open open() throws SQLException {
        if (aborted) {
            throw new SQLException("the server is stopping");
        }
        Open current = open;
        if (current == null) {
            Link link = url.open();
            current = new Open(link, new ProgressTable(link, stamps.journal()), new JobRunner(link));
            commitLag = link.commitLag();
            open = current;
        }
        return current;
    }

    /** Never reconnects: a job must not run in a transaction that has not advanced the position. */
    private Open inTransaction() {
        Open current = open;
        if (current == null) {
            throw new IllegalStateException("no transaction is open");
        }
        return current;
    }

    /** From any thread, breaks off the statement that is running. The session stays closed. */
    public void abort() {
        aborted = true;
        Open current = open;
        if (current != null) {
            try {
                current.link.abort();
            } catch (SQLException alreadyClosed) {
                // That is all we wanted.
            }
        }
    }

    @Override
    public void close() {
        Open current = open;
        open = null;
        hangUpAfterRollback = false;
        if (current != null) {
            current.link.close();
        }
    }
}
