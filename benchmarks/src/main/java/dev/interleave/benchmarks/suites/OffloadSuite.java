package dev.interleave.benchmarks.suites;

import dev.interleave.benchmarks.journal.JournalBenchmark;
import dev.interleave.benchmarks.offload.AcknowledgeBenchmark;
import dev.interleave.benchmarks.offload.BareJdbcBenchmark;
import dev.interleave.benchmarks.offload.ClassicBenchmark;
import dev.interleave.benchmarks.offload.SubmitBenchmark;
import dev.interleave.benchmarks.plan.ExperimentPlan;
import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.PlanEntry;
import dev.interleave.benchmarks.plan.RatioPlan.HeadToHead;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.offload.OffloadConfig;
import dev.interleave.report.results.Numbers;
import java.util.List;
import java.util.stream.Stream;

final class OffloadSuite {
    /** The server's reader, logic and journal. */
    private static final int THREADS_BEFORE_THE_WORKERS = 3;

    /** A client's sender and receiver, and the worker that runs its jobs. */
    private static final int THREADS_A_CLIENT = 3;

    /** The compiler shares the cores with all those threads, and needs about six seconds. */
    private static final int WARMUPS = 3;

    private OffloadSuite() {}

    static Suite of(Sweep sweep) {
        int workers = sweep.onSqlite() ? 1 : OffloadConfig.DEFAULT_WORKERS;
        PlanEntry submit = PlanEntry.ours(
                        "Interleave",
                        Trial.of(SubmitBenchmark.class, "committed").withWarmups(WARMUPS))
                .with("clients", workers)
                .using(Numbers.count(workers, "client"))
                .busy(THREADS_BEFORE_THE_WORKERS + THREADS_A_CLIENT * workers);
        List<PlanEntry> limit = limit(workers);
        PlanEntry classic = PlanEntry.peer(
                        "The classic design",
                        Trial.of(ClassicBenchmark.class, "committed").withWarmups(WARMUPS))
                .busy(1 + workers);
        ExperimentPlan groupCommit = new ExperimentPlan(
                "journal-group-commit",
                "Many records for one sync",
                "A sync takes about as long for many records as for one, so the rate should rise in step with the"
                        + " records that wait, until the CPU is the limit.",
                "records in flight",
                List.of(Metric.rate("durable records").onLogScale()),
                PlanEntry.across(
                        sweep.axis(1, 16, 256, 4096),
                        List.of(PlanEntry.ours("Journal", Trial.of(JournalBenchmark.class, "appendAndReadBack"))
                                .busy(2)),
                        (entry, n) -> entry.with("inFlight", n)));
        ExperimentPlan jobs = new ExperimentPlan(
                "offload-jobs",
                "Jobs until they are committed",
                "Bare JDBC, with multi-row inserts and no socket or journal, is the limit. The classic design commits"
                        + " each row alone. Our jobs cross a socket, are journalled, answered and then committed.",
                ExperimentPlan.BARS,
                List.of(Metric.rate("jobs"), Metric.allocation("job")),
                Stream.of(List.of(submit), limit, List.of(classic))
                        .flatMap(List::stream)
                        .toList());
        ExperimentPlan acknowledge = new ExperimentPlan(
                "offload-acknowledge",
                "How long a lone client waits for submit",
                "A round trip and one sync of the journal. The SQL runs after the reply, so its time is not in here.",
                ExperimentPlan.BARS,
                List.of(
                        Metric.cost("p0.50", "p50", "median wait in µs"),
                        Metric.cost("p0.99", "p99", "p99 wait in µs")),
                List.of(PlanEntry.ours("Interleave", Trial.of(AcknowledgeBenchmark.class, "acknowledged"))
                        .busy(2)));
        return new Suite(
                "offload",
                List.of(groupCommit, jobs, acknowledge),
                List.of(
                        new HeadToHead(
                                "offload/limit",
                                "Pipelined submit to the limit: bare JDBC with multi-row inserts",
                                sweep.onSqlite() ? 0.6 : null,
                                Stream.concat(Stream.of(submit), limit.stream()).toList()),
                        new HeadToHead(
                                "offload/classic",
                                "Pipelined submit to a mutex queue and a commit a row, which mostly measures the disk's sync",
                                null,
                                List.of(submit, classic))));
    }

    /** Each size of statement, on one connection and on as many as our server has. */
    private static List<PlanEntry> limit(int workers) {
        PlanEntry bare = PlanEntry.peer(
                "Bare batched JDBC",
                Trial.of(BareJdbcBenchmark.class, "committed").withWarmups(WARMUPS));
        return Stream.of(1, workers)
                .distinct()
                .flatMap(connections -> Stream.of(1, 16, 64, 256, 1024)
                        .map(rows -> bare.with("rowsAStatement", rows)
                                .with("connections", connections)
                                .using(Numbers.count(rows, "row") + " a statement")
                                .using(BareJdbcBenchmark.ROWS_A_COMMIT + " a commit")
                                .using(Numbers.count(connections, "connection"))
                                .busy(connections)))
                .toList();
    }
}
