package dev.interleave.benchmarks.harness;

import dev.interleave.report.results.DisturbedJvms;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Runs a JVM again if the host of a virtual machine took the cores from it. That goes on for minutes at a time, and
 * slows a contender with many threads more than one with few. The guard never sees a score, so it favours nobody.
 */
final class StealTimeGuard {
    interface Clock {
        CpuTime now() throws IOException;
    }

    interface Attempt<T> {
        T run() throws TrialFailure, IOException;
    }

    private final int mostRepeats;
    private final Clock clock;
    private final Consumer<String> progress;
    private int repeated;
    private int kept;

    /** @param mostRepeats for the whole run, so that it ends on a host that is always busy */
    StealTimeGuard(int mostRepeats, Clock clock, Consumer<String> progress) {
        this.mostRepeats = mostRepeats;
        this.clock = clock;
        this.progress = progress;
    }

    /** For runs that measure nothing. */
    static StealTimeGuard off() {
        return new StealTimeGuard(0, () -> new CpuTime(0, 0), line -> {});
    }

    <T> T run(Attempt<T> attempt) throws TrialFailure, IOException {
        while (true) {
            CpuTime before = clock.now();
            T result = attempt.run();
            double percent = clock.now().percentStolenSince(before);
            if (percent <= DisturbedJvms.PERCENT) {
                return result;
            } else if (repeated == mostRepeats) {
                kept++;
                return result;
            }
            repeated++;
            progress.accept(
                    "The host took %d%% of the processor time, so that JVM runs again.".formatted(Math.round(percent)));
        }
    }

    DisturbedJvms counts() {
        return new DisturbedJvms(repeated, kept);
    }
}
