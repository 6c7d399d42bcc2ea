package dev.interleave.benchmarks.harness;

import static dev.interleave.benchmarks.harness.FakeTrials.effort;
import static dev.interleave.benchmarks.harness.FakeTrials.fork;
import static dev.interleave.benchmarks.harness.FakeTrials.headToHead;
import static dev.interleave.benchmarks.harness.FakeTrials.plan;
import static dev.interleave.benchmarks.harness.FakeTrials.run;
import static dev.interleave.benchmarks.harness.FakeTrials.scoring;
import static dev.interleave.benchmarks.harness.FakeTrials.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.interleave.benchmarks.plan.ExperimentPlan;
import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.PlanEntry;
import dev.interleave.benchmarks.plan.RatioPlan.HeadToHead;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.benchmarks.suites.Suites;
import dev.interleave.report.results.BenchRequest.RunKind;
import dev.interleave.report.results.Point;
import dev.interleave.report.results.Ratio;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanRunnerTest {
    private final List<String> progress = new ArrayList<>();
    private Duration now = Duration.ZERO;

    @Test
    void spendsItsJvmsOnTheLeadersAndAlternatesTheirOrder() throws IOException {
        List<String> order = new ArrayList<>();
        ForkResult.TrialRunner scores = scoring(Map.of("A", List.of(20), "Slow", List.of(2), "B", List.of(10)));

        run(plan(headToHead("a/b", "A", "Slow", "B")), trial -> {
            order.add(trial.benchmark());
            return scores.run(trial);
        });

        assertThat(order).containsExactly("A", "Slow", "B", "B", "A", "A", "B", "B", "A");
    }

    @Test
    void aPeerThatWasOnlyLuckyGivesWayToTheRealBest() throws IOException {
        Plan plan = plan(headToHead("a/b", "Ours", "Lucky", "Best"));

        Samples samples =
                run(plan, scoring(Map.of("Ours", List.of(200), "Lucky", List.of(130, 60), "Best", List.of(100))));

        Ratio ratio = new Analysis(plan, samples, 2).ratios().get(0);
        assertThat(ratio).extracting(Ratio::peer, Ratio::peerRate).containsExactly("Best", 100.0);
        assertThat(ratio.forks()).isEqualTo(4);
    }

    @Test
    void racesAPeersSettingsAndMeasuresOnlyTheBestAfresh() throws IOException {
        List<PlanEntry> entries = Stream.concat(
                        Stream.of(PlanEntry.ours("Ours", trial("Ours"))),
                        Stream.of("slow", "lucky", "best")
                                .map(how -> PlanEntry.peer("Peer", trial(how)).using(how)))
                .toList();
        Plan plan = new Plan(List.of(new Suite(
                "suite",
                List.of(new ExperimentPlan("s", "", "", ExperimentPlan.BARS, List.of(Metric.rate("ops")), entries)),
                List.of(new HeadToHead("a/b", "", null, entries)))));

        Samples samples = run(
                plan,
                scoring(Map.of(
                        "Ours",
                        List.of(200),
                        "slow",
                        List.of(10),
                        "lucky",
                        List.of(110, 60),
                        "best",
                        List.of(90, 100))));

        Analysis analysis = new Analysis(plan, samples, 2);
        assertThat(samples.forks(trial("slow"))).isEmpty();
        assertThat(analysis.ratios().get(0))
                .extracting(Ratio::peer, Ratio::peerRate)
                .containsExactly("Peer, best", 100.0);
        assertThat(analysis.experiments().get(0).charts().get(0).points())
                .map(point -> point.series() + " " + point.settings())
                .containsExactly("Ours ", "Peer best");
    }

    @Test
    void aPeerThatCannotRunHereIsReportedAndCostsNoRatio() throws IOException {
        Plan plan = plan(new HeadToHead(
                "a/b",
                "",
                null,
                List.of(
                        PlanEntry.ours("Ours", trial("Ours")),
                        PlanEntry.peer("Peer", trial("Peer")),
                        PlanEntry.peer("Native", trial("Native")).skippedUnless(false, "Native needs Linux."))));

        Samples samples = run(plan, scoring(Map.of("Ours", List.of(20), "Peer", List.of(10))));

        assertThat(new Analysis(plan, samples, 2).ratios()).hasSize(1);
        assertThat(plan.skipped()).containsExactly("Native needs Linux.");
    }

    @Test
    void repeatsOnTheStudentsClassesOnlyWhatUsesThem() throws IOException {
        List<PlanEntry> entries = List.of(
                PlanEntry.ours("Uses", trial("Uses")),
                PlanEntry.ours("Other", trial("Other")),
                PlanEntry.peer("Peer", trial("Peer")));
        Plan plan = new Plan(List.of(new Suite(
                "suite",
                List.of(new ExperimentPlan("s", "", "", ExperimentPlan.BARS, List.of(Metric.rate("ops")), entries)),
                List.of())));

        Samples samples = run(plan, trial -> trial.benchmark().equals("Other") ? fork(1) : fork(1, "a.Queue"));

        assertThat(new Analysis(plan, samples, 2)
                        .experiments()
                        .get(0)
                        .charts()
                        .get(0)
                        .points())
                .map(Point::series)
                .containsExactly("Uses", "Uses (yours)", "Other", "Peer");
    }

    @Test
    void aFullRunOnTwoCoresIsUnderFiftyMinutesAndSaysSo() throws IOException {
        BenchmarkEffort effort = effort(RunKind.FULL, 1);

        timed(Suites.all(Sweep.of(2, List.of(), false, true)), effort, 100);

        assertThat(now).isBetween(Duration.ofMinutes(36), Duration.ofMinutes(50));
        assertThat(Long.parseLong(progress.get(0).replaceFirst(".* for about (\\d+) min.*", "$1")))
                .isCloseTo(now.toMinutes(), within(4L));
        assertThat(progress.get(progress.size() - 1)).contains(" 0 s left");
    }

    @Test
    void theEstimateAllowsForALongerWarmUp() throws IOException {
        timed(Suites.all(Sweep.of(2, List.of(), false, true)).select(List.of("offload")), effort(RunKind.FULL, 1), 100);

        assertThat(60 * Long.parseLong(progress.get(0).replaceFirst(".* for about (\\d+) min.*", "$1")))
                .isCloseTo(now.toSeconds(), within(30L));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16})
    void aQuickRunOfEachSuiteMeasuresEverythingWithTimeToSpare(int cores) throws IOException {
        BenchmarkEffort effort = effort(RunKind.QUICK, 1);

        Samples samples = timed(Suites.all(Sweep.of(cores, List.of(), true, true)), effort, 110);

        assertThat(samples.failures()).isEmpty();
    }

    @Test
    void aQuickRunOnASlowMachineStopsInTimeAndSaysWhatItSkipped() throws IOException {
        Plan plan = Suites.all(Sweep.of(64, List.of(), true, true)).select(List.of("queue"));

        Samples samples = timed(plan, effort(RunKind.QUICK, 1), 375);

        assertThat(now).isLessThan(Duration.ofMinutes(3));
        assertThat(samples.failures())
                .isNotEmpty()
                .allSatisfy((trial, reason) -> assertThat(reason).contains("skipped"));
        assertThat(new Analysis(plan, samples, 64).ratios()).map(Ratio::id).contains("queue/michael-scott");
    }

    /** Runs the plan on a machine where each JVM takes this percentage of its nominal time. */
    private Samples timed(Plan plan, BenchmarkEffort effort, int percent) throws IOException {
        // Contenders differ by about half, and one contender's JVMs by about a tenth.
        Random random = new Random(1);
        Map<Trial, Double> truth = new HashMap<>();
        Function<Trial, ForkResult> score = trial -> fork(Math.exp(
                truth.computeIfAbsent(trial, unused -> 0.5 * random.nextGaussian()) + 0.1 * random.nextGaussian()));
        ForkResult.TrialRunner runner = trial -> {
            now = now.plus(
                    effort.forTrial(trial).perFork().multipliedBy(percent).dividedBy(100));
            return score.apply(trial);
        };
        ForkResult.TrialRunner heats = trial -> {
            now = now.plus(effort.heat()
                    .forTrial(trial)
                    .perFork()
                    .multipliedBy(percent)
                    .dividedBy(100));
            return score.apply(trial);
        };
        return new PlanRunner(effort, heats, runner, false, () -> now.toNanos(), progress::add).run(plan);
    }
}
