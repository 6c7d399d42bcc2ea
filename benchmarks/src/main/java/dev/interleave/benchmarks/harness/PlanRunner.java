package dev.interleave.benchmarks.harness;

import static java.util.Objects.requireNonNull;

import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.report.results.Numbers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Runs a plan, suite by suite and round by round, and reports its progress. */
final class PlanRunner {
    /** In the estimate of the time left, the nominal time counts as this many JVMs. That damps one slow start. */
    private static final int PRIOR_FORKS = 3;

    /** Some JVMs, and the time that they should take. */
    private record Work(int jvms, Duration nominal) {
        static final Work NONE = new Work(0, Duration.ZERO);

        Work plus(int more, Trial trial, BenchmarkEffort effort) {
            return new Work(
                    jvms + more, nominal.plus(effort.forTrial(trial).perFork().multipliedBy(more)));
        }
    }

    private final BenchmarkEffort effort;
    private final ForkResult.TrialRunner heatRunner;
    private final ForkResult.TrialRunner runner;
    private final boolean withMine;
    private final LongSupplier nanoClock;
    private final Consumer<String> progress;
    private final Samples samples = new Samples();
    private Work done = Work.NONE;
    private Duration spent = Duration.ZERO;

    PlanRunner(
            BenchmarkEffort effort,
            ForkResult.TrialRunner heatRunner,
            ForkResult.TrialRunner runner,
            boolean withMine,
            LongSupplier nanoClock,
            Consumer<String> progress) {
        this.effort = effort;
        this.heatRunner = heatRunner;
        this.runner = runner;
        this.withMine = withMine;
        this.nanoClock = nanoClock;
        this.progress = progress;
    }

    Samples run(Plan plan) throws IOException {
        List<Suite> suites = plan.suites();
        Work all = workLeft(plan);
        progress.accept("Running about %s, one at a time, for about %s. Leave the machine idle."
                .formatted(Numbers.count(all.jvms(), "JVM"), timeFor(all)));
        for (int i = 0; i < suites.size(); i++) {
            runSuite(new Plan(List.of(suites.get(i))), new Plan(suites.subList(i, suites.size())));
        }
        return samples;
    }

    /**
     * After the heats, each round runs one JVM for each trial that needs more. Rounds alternate in direction, to cancel
     * drift.
     */
    private void runSuite(Plan suite, Plan rest) throws IOException {
        ForkAllocator allocator = new ForkAllocator(suite, effort, samples, withMine);
        Duration before = spent;
        for (int round = -1; round < 0 || !allocator.outstanding().isEmpty(); round++) {
            boolean heats = round < 0;
            List<Trial> due = new ArrayList<>(
                    heats ? allocator.heats() : allocator.outstanding().keySet());
            if (round % 2 == 1) {
                Collections.reverse(due);
            }
            for (Trial trial : due) {
                if (effort.limit()
                        .filter(limit -> spent.minus(before).compareTo(limit) > 0)
                        .isPresent()) {
                    skipUnmeasured(allocator);
                    return;
                }
                runOnce(trial, heats, rest);
            }
        }
    }

    private void runOnce(Trial trial, boolean heat, Plan rest) throws IOException {
        long start = nanoClock.getAsLong();
        String result;
        try {
            ForkResult fork = (heat ? heatRunner : runner).run(trial);
            if (heat) {
                samples.addHeat(trial, fork);
            } else {
                samples.add(trial, fork);
            }
            Metric main = rest.metrics(trial).stream()
                    .filter(metric -> Double.isFinite(fork.mean(metric.key())))
                    .findFirst()
                    .orElse(Metric.rate("operations"));
            result = Numbers.plain(fork.mean(main.key())) + " " + main.unit() + (heat ? " in a heat" : "");
        } catch (TrialFailure failure) {
            samples.fail(trial, requireNonNull(failure.getMessage()));
            result = "FAILED\n"
                    + (failure.getMessage() + "\n" + failure.detail()).indent(4).stripTrailing();
        }
        spent = spent.plusNanos(nanoClock.getAsLong() - start);
        done = done.plus(1, trial, heat ? effort.heat() : effort);
        Work left = workLeft(rest);
        progress.accept("%7s %6s left  %s: %s"
                .formatted(done.jvms() + "/" + (done.jvms() + left.jvms()), timeFor(left), trial, result));
    }

    private void skipUnmeasured(ForkAllocator allocator) {
        progress.accept("This suite has used up the time of a quick run.");
        Stream.concat(allocator.heats().stream(), allocator.outstanding().keySet().stream())
                .filter(trial -> !samples.hasScore(trial))
                .forEach(trial -> samples.fail(trial, "was skipped: the quick run's time was up"));
    }

    private Work workLeft(Plan plan) {
        ForkAllocator allocator = new ForkAllocator(plan, effort, samples, withMine);
        Work left = Work.NONE;
        for (Trial trial : allocator.heats()) {
            left = left.plus(1, trial, effort.heat());
        }
        for (Map.Entry<Trial, Integer> due : allocator.outstanding().entrySet()) {
            left = left.plus(due.getValue(), due.getKey(), effort);
        }
        return left;
    }

    private String timeFor(Work work) {
        Duration prior = effort.perFork().multipliedBy(PRIOR_FORKS);
        long seconds = work.nominal()
                .multipliedBy(spent.plus(prior).toMillis())
                .dividedBy(done.nominal().plus(prior).toMillis())
                .toSeconds();
        return seconds < 100 ? seconds + " s" : (seconds + 30) / 60 + " min";
    }
}
