package dev.interleave.benchmarks.suites;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interleave.benchmarks.plan.ExperimentPlan;
import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.PlanEntry;
import dev.interleave.benchmarks.plan.RatioPlan;
import dev.interleave.benchmarks.plan.RatioPlan.HeadToHead;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.report.results.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

class SuitesTest {
    private final Plan plan = Suites.all(Sweep.of(2, List.of(), false, true));

    /** JMH ignores a parameter that it does not know, and runs every default of one that is left out. */
    @Test
    void everyTrialSetsExactlyItsBenchmarksParameters() {
        Map<String, Set<String>> parameters = BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT), List.of())
                .stream()
                .collect(Collectors.toMap(
                        BenchmarkListEntry::getUsername,
                        entry -> entry.getParams().orElse(Map.of()).keySet()));

        assertThat(plan.trials())
                .filteredOn(trial -> !trial.wholeProcess())
                .allSatisfy(trial -> assertThat(trial.parameters().keySet())
                        .as("%s", trial)
                        .isEqualTo(parameters.get(trial.benchmark())));
    }

    @Test
    void namesAreUniqueAndEveryHeadToHeadHasTwoSides() {
        assertThat(plan.experiments())
                .map(ExperimentPlan::id)
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[a-z]+(-[a-z0-9]+)+"));
        assertThat(plan.ratios()).map(RatioPlan::id).doesNotHaveDuplicates();
        assertThat(plan.headToHeads())
                .noneMatch(headToHead -> headToHead.side(Side.OURS).isEmpty()
                        || headToHead.side(Side.PEER).isEmpty());
    }

    @Test
    void theOffloadServerCountsAsMoreThreadsThanItsPeers() {
        assertThat(plan.experiments())
                .filteredOn(experiment -> experiment.id().equals("offload-jobs"))
                .flatMap(ExperimentPlan::entries)
                .map(PlanEntry::busyThreads)
                .containsExactly(6, 1, 1, 1, 1, 1, 2);
    }

    @Test
    void peersAreTriedWithOneThreadWhileOursKeepsItsDefault() {
        HeadToHead ring = Suites.all(Sweep.of(8, List.of(8), false, true))
                .select(List.of("actors/ring"))
                .headToHeads()
                .get(0);

        assertThat(ring.side(Side.OURS)).map(PlanEntry::label).containsExactly("Work stealing, 8 threads");
        assertThat(ring.side(Side.PEER))
                .map(PlanEntry::label)
                .contains(
                        "Pekko classic, throughput 1,000, single-consumer mailbox, 1 thread",
                        "Pekko typed, throughput 1,000, single-consumer mailbox, 8 threads");
    }

    @Test
    void threadsDoubleUpToTheCoresUnlessTheyAreChosen() {
        assertThat(Sweep.of(12, List.of(), false, true).threads()).containsExactly(1, 2, 4, 8, 12);
        assertThat(Sweep.of(12, List.of(), true, true).threads()).containsExactly(1, 12);
        assertThat(Sweep.of(1, List.of(), true, true).threads()).containsExactly(1);
        assertThat(Sweep.of(2, List.of(8, 3, 1, 3), true, true).threads()).containsExactly(1, 3, 8);
    }

    @Test
    void aRatioRunsOnlyWhatItNeeds() {
        assertThat(plan.select(List.of("Queue/Michael-Scott")).trials()).hasSize(4);
        assertThat(plan.select(List.of("actors/ring")).ratios())
                .map(RatioPlan::id)
                .containsExactly("actors/ring");
        assertThat(plan.select(List.of("actors/geomean")).ratios())
                .map(RatioPlan::id)
                .hasSize(12)
                .contains("actors/worst", "actors/ring");
        assertThatThrownBy(() -> plan.select(List.of("queue", "quue")))
                .hasMessageContainingAll("\"quue\"", "queue, mailbox");
    }
}
