package dev.interleave.benchmarks.harness;

import dev.interleave.benchmarks.plan.Entry;
import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.Target.Contest;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.report.results.Side;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides which trials need another JVM. Every trial runs once. Then the JVMs go to the entries that decide a ratio:
 * each side's leader, and the others that may have been unlucky. A leader that was only lucky falls back as its
 * samples come in, and the next one takes over.
 */
final class Schedule {
    /** An entry with this share of the leader's score gets a second JVM. Some differ by half from one JVM to the next. */
    private static final double CLOSE = 0.5;

    private final Plan plan;
    private final Effort effort;
    private final Samples samples;
    private final boolean withMine;

    Schedule(Plan plan, Effort effort, Samples samples, boolean withMine) {
        this.plan = plan;
        this.effort = effort;
        this.samples = samples;
        this.withMine = withMine;
    }

    /** Returns how many more JVMs each trial needs, as far as is known now. */
    Map<Trial, Integer> outstanding() {
        Map<Trial, Integer> wanted = new LinkedHashMap<>();
        plan.trials().forEach(trial -> wanted.put(trial, effort.forks()));
        if (withMine) {
            plan.ourChartedTrials().stream()
                    .filter(samples::usesStudentClasses)
                    .forEach(trial -> wanted.put(trial.onMyClasses(), effort.forks()));
        }
        for (Contest contest : plan.contests()) {
            if (contest.entries().stream().noneMatch(entry -> samples.failures().containsKey(entry.trial()))) {
                favour(contest.side(Side.OURS), wanted);
                favour(contest.side(Side.PEER), wanted);
            }
        }
        wanted.keySet().removeAll(samples.failures().keySet());
        wanted.replaceAll((trial, forks) -> forks - samples.forks(trial).size());
        wanted.values().removeIf(forks -> forks <= 0);
        return wanted;
    }

    private void favour(List<Entry> side, Map<Trial, Integer> wanted) {
        List<Entry> ranked = samples.ranked(side);
        // Before any has run, the first stands in for the leader, so that the time left is right from the start.
        Trial leader = (ranked.isEmpty() ? side : ranked).get(0).trial();
        wanted.merge(leader, effort.ratioForks(), Math::max);
        for (Entry rival : side) {
            // Likewise, one that has not run yet counts as close.
            if (!ranked.contains(rival)
                    || samples.score(rival.trial()).value()
                            >= CLOSE * samples.score(leader).value()) {
                wanted.merge(rival.trial(), Math.min(2, effort.ratioForks()), Math::max);
            }
        }
    }
}
