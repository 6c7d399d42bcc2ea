package dev.interleave.benchmarks.harness;

import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.Trial;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;

/** Runs each trial in a JVM of its own, and keeps JMH's results for jmh.json. */
final class JmhForks implements ForkResult.TrialRunner {
    /** SQLite's driver loads a native library, about which newer JDKs warn. */
    private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    /** Otherwise a contender that allocates slowly would still be taking page faults while it is measured. */
    private static final String PRE_TOUCH = "-XX:+AlwaysPreTouch";

    private static final String CLASS_PATH = "java.class.path";

    private final BenchmarkEffort effort;
    private final List<String> jvmArguments;
    private final StudentClasses student;
    private final StealTimeGuard guard;
    private final Map<Trial, List<BenchmarkResult>> results = new LinkedHashMap<>();

    JmhForks(BenchmarkEffort effort, List<String> jvmArguments, StudentClasses student, StealTimeGuard guard) {
        this.effort = effort;
        this.jvmArguments = jvmArguments;
        this.student = student;
        this.guard = guard;
    }

    @Override
    public ForkResult run(Trial trial) throws TrialFailure, IOException {
        if (trial.wholeProcess()) {
            return guard.run(() -> ProcessTimer.run(trial, jvmArguments, effort.timeout()));
        }
        // A trial that has failed must leave nothing of its earlier JVMs in jmh.json.
        List<BenchmarkResult> earlier = Objects.requireNonNullElse(results.remove(trial), List.of());
        BenchmarkResult result = guard.run(() -> fork(trial));
        ForkResult fork = new ForkResult(iterations(result), student.usedBy(trial));
        if (fork.values(Metric.SCORE).size() != effort.measurement().count() || !(fork.mean(Metric.SCORE) > 0)) {
            throw new TrialFailure("did not complete its iterations", "");
        }
        results.put(trial, Stream.concat(earlier.stream(), Stream.of(result)).toList());
        return fork;
    }

    Map<Trial, List<BenchmarkResult>> results() {
        return results;
    }

    private BenchmarkResult fork(Trial trial) throws TrialFailure, IOException {
        BenchmarkEffort own = effort.forTrial(trial);
        List<String> arguments = new ArrayList<>(List.of(NATIVE_ACCESS));
        // It adds almost half a second to each JVM, which a run with a time limit cannot spare.
        if (effort.limit().isEmpty()) {
            arguments.add(PRE_TOUCH);
        }
        arguments.addAll(jvmArguments);
        arguments.addAll(trial.jvmArguments());
        arguments.addAll(student.startLog());
        // JMH has no option for a fork's class path. It reads this property as it starts each.
        String classPath = System.getProperty(CLASS_PATH);
        System.setProperty(CLASS_PATH, trial.mine() ? student.inFrontOf(classPath) : classPath);
        try {
            return Jmh.run(
                            Jmh.options(trial, own)
                                    .forks(1)
                                    .addProfiler(GCProfiler.class)
                                    .jvmArgs()
                                    .jvmArgsAppend(arguments.toArray(String[]::new)),
                            own.timeout())
                    .stream()
                    .flatMap(run -> run.getBenchmarkResults().stream())
                    .findFirst()
                    .orElseThrow(() -> new TrialFailure("ended its JVM", ""));
        } finally {
            System.setProperty(CLASS_PATH, classPath);
        }
    }

    private static Map<String, List<Double>> iterations(BenchmarkResult result) {
        Map<String, List<Double>> values = new HashMap<>();
        for (IterationResult iteration : result.getIterationResults()) {
            values.computeIfAbsent(Metric.SCORE, key -> new ArrayList<>())
                    .add(iteration.getPrimaryResult().getScore());
            iteration
                    .getSecondaryResults()
                    .forEach((label, secondary) -> values.computeIfAbsent(label, key -> new ArrayList<>())
                            .add(secondary.getScore()));
        }
        return values;
    }
}
