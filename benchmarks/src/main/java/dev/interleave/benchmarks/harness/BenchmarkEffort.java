package dev.interleave.benchmarks.harness;

import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.report.results.BenchRequest;
import dev.interleave.report.results.BenchRequest.RunKind;
import java.time.Duration;
import java.util.Optional;

/**
 * How long and how often trials run. All trials of a run get the same iterations.
 *
 * @param forks the JVMs for every trial
 * @param ratioForks the JVMs for the best entry of each side of a ratio
 * @param limit the time for a suite, after which what is left of it is skipped
 */
record BenchmarkEffort(
        String name, Iterations warmup, Iterations measurement, int forks, int ratioForks, Optional<Duration> limit) {

    /** Roughly what it takes to start a JVM, set up, and finish the last operation of each iteration. */
    private static final Duration OVERHEAD = Duration.ofSeconds(1);

    private static final Duration LAB_TIME = Duration.ofSeconds(60);

    /** Leaves room within three minutes for the JVM that is under way, and for the report. */
    private static final Duration QUICK_LIMIT = Duration.ofSeconds(155);

    record Iterations(int count, int millis) {
        Duration total() {
            return Duration.ofMillis((long) count * millis);
        }

        @Override
        public String toString() {
            return count + " x " + millis + " ms";
        }
    }

    /** @param trials how many there are, which in a lab decides how often each can run */
    static BenchmarkEffort of(BenchRequest request, int trials) {
        BenchmarkEffort usual = usual(request.mode(), trials);
        boolean chosen = request.forks() > 0 || request.warmupSeconds() > 0;
        return new BenchmarkEffort(
                usual.name,
                request.warmupSeconds() > 0 ? new Iterations(request.warmupSeconds(), 1000) : usual.warmup,
                usual.measurement,
                request.forks() > 0 ? request.forks() : usual.forks,
                request.forks() > 0 ? request.forks() : usual.ratioForks,
                chosen ? Optional.empty() : usual.limit);
    }

    private static BenchmarkEffort usual(RunKind mode, int trials) {
        Iterations warmup = new Iterations(2, 750);
        Iterations measurement = new Iterations(3, 400);
        long fitting = LAB_TIME.dividedBy(
                OVERHEAD.plus(warmup.total()).plus(measurement.total()).multipliedBy(trials));
        int labForks = (int) Math.max(1, Math.min(5, fitting));
        return switch (mode) {
            case FULL, LIST ->
                new BenchmarkEffort("full", new Iterations(2, 1200), new Iterations(3, 400), 1, 4, Optional.empty());
            case QUICK ->
                new BenchmarkEffort(
                        "quick", new Iterations(2, 450), new Iterations(3, 250), 1, 3, Optional.of(QUICK_LIMIT));
            case LAB -> new BenchmarkEffort("lab", warmup, measurement, labForks, labForks, Optional.empty());
            case SMOKE ->
                new BenchmarkEffort("smoke", new Iterations(0, 1), new Iterations(1, 20), 1, 1, Optional.empty());
        };
    }

    /** Returns the least effort, which only shows that a benchmark works. */
    static BenchmarkEffort smoke() {
        return usual(RunKind.SMOKE, 1);
    }

    /** Returns the effort of a heat: the short run by which a contender's settings are ranked. */
    BenchmarkEffort heat() {
        Iterations halfTheWarmup = new Iterations(1, (int) warmup.total().toMillis() / 2);
        return new BenchmarkEffort(name, halfTheWarmup, new Iterations(2, measurement.millis() * 2 / 5), 1, 1, limit);
    }

    /** Returns this effort with the warm-up that a trial asks for. */
    BenchmarkEffort forTrial(Trial trial) {
        Iterations longer = new Iterations(warmup.count() * trial.warmups(), warmup.millis());
        return new BenchmarkEffort(name, longer, measurement, forks, ratioForks, limit);
    }

    Duration perFork() {
        return OVERHEAD.plus(warmup.total()).plus(measurement.total());
    }

    /** Returns when to give up on a JVM. */
    Duration timeout() {
        return perFork().multipliedBy(2).plusSeconds(limit.isPresent() ? 30 : 90);
    }

    String iterations() {
        return "warm-up " + warmup + ", then " + measurement;
    }
}
