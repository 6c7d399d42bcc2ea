package dev.interleave.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.interleave.benchmarks.plan.Trial;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Calls JMH so that whatever goes wrong is a {@link TrialFailure}. */
final class Jmh {
    private static final int FRAMES_SHOWN = 6;

    static {
        // JMH would take its lock anew for each call, so another run could start in between. Harness holds it
        // throughout.
        System.setProperty("jmh.ignoreLock", "true");
    }

    private Jmh() {}

    static ChainedOptionsBuilder options(Trial trial, BenchmarkEffort effort) {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(trial.benchmark()) + "$")
                .warmupIterations(effort.warmup().count())
                .warmupTime(TimeValue.milliseconds(effort.warmup().millis()))
                .measurementIterations(effort.measurement().count())
                .measurementTime(TimeValue.milliseconds(effort.measurement().millis()))
                // At its own timeout JMH interrupts the benchmark and still reports a score, so ours comes first.
                .timeout(TimeValue.days(1))
                .shouldFailOnError(true);
        trial.parameters().forEach(options::param);
        return options;
    }

    static Collection<RunResult> run(ChainedOptionsBuilder options, Duration timeout) throws TrialFailure {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Runner runner = new Runner(
                options.build(),
                OutputFormatFactory.createFormatInstance(new PrintStream(log, true, UTF_8), VerboseMode.NORMAL));
        FutureTask<Collection<RunResult>> task = new FutureTask<>(runner::run);
        Thread thread = new Thread(task, "jmh");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | InterruptedException gaveUp) {
            killForks();
            throw new TrialFailure("timed out after " + timeout.toSeconds() + " s", "");
        } catch (ExecutionException failed) {
            throw explain(requireNonNull(failed.getCause()), log.toString(UTF_8));
        }
    }

    /** Returns once they have ended, so that none takes a core from the next trial. */
    static void killForks() {
        List<ProcessHandle> forks = ProcessHandle.current().children().toList();
        forks.forEach(ProcessHandle::destroyForcibly);
        forks.forEach(fork -> fork.onExit().join());
    }

    private static TrialFailure explain(Throwable failure, String log) {
        // JMH adds the benchmark's exception as a suppressed exception to the cause of its own.
        Throwable cause = failure instanceof RunnerException ? failure.getCause() : null;
        if (cause == null || cause.getSuppressed().length == 0) {
            return new TrialFailure("could not be run", failure.toString());
        }
        Throwable thrown = cause.getSuppressed()[0];
        int crash = log.indexOf("<forked VM failed");
        if (crash >= 0 && !log.contains("<failure>")) {
            return new TrialFailure("ended its JVM", log.substring(crash));
        }
        StringBuilder detail = new StringBuilder();
        for (Throwable link = thrown; link != null; link = link.getCause()) {
            detail.append(link).append('\n');
            Stream.of(link.getStackTrace())
                    .limit(FRAMES_SHOWN)
                    .forEach(frame -> detail.append("  at ").append(frame).append('\n'));
        }
        return new TrialFailure("threw " + thrown.getClass().getSimpleName(), detail.toString());
    }
}
