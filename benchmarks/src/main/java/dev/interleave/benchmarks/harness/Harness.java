package dev.interleave.benchmarks.harness;

import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.benchmarks.suites.Suites;
import dev.interleave.benchmarks.suites.UserQueues;
import dev.interleave.report.bench.BenchReport;
import dev.interleave.report.results.BenchRequest;
import dev.interleave.report.results.BenchRequest.RunKind;
import dev.interleave.report.results.Machine;
import dev.interleave.report.results.Settings;
import dev.interleave.report.results.Summary;
import dev.interleave.support.Json;
import dev.interleave.support.UserFacingException;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The process that {@code lab bench} starts. Its one argument is a file with a {@link BenchRequest}. */
public final class Harness {
    /** Every contender gets this heap, fixed so that none is measured while it grows. */
    private static final List<String> HEAP = List.of("-Xms1g", "-Xmx1g");

    private final BenchRequest request;
    private final String database = Environment.database(System.getenv(BenchRequest.DATABASE));
    private final Sweep sweep;
    private final UserQueues userQueues;
    private final Plan everything;
    private final Plan plan;
    private final BenchmarkEffort effort;

    private Harness(BenchRequest request) {
        this.request = request;
        boolean brief = request.mode() == RunKind.QUICK;
        List<Integer> threads =
                request.mode() == RunKind.SMOKE && request.threads().isEmpty() ? SmokeRun.THREADS : request.threads();
        sweep = Sweep.of(Runtime.getRuntime().availableProcessors(), threads, brief, database.equals("sqlite"));
        everything = Suites.all(sweep);
        userQueues = new UserQueues(request.userQueues(), request.singleConsumer());
        plan = userQueues.addTo(everything.select(request.names()));
        effort = BenchmarkEffort.of(
                request,
                plan.trials().size() + (withMine() ? plan.ourChartedTrials().size() / 2 : 0));
    }

    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(Jmh::killForks));
        int status;
        try {
            status = new Harness(Json.read(Path.of(args[0]), BenchRequest.FORMAT, BenchRequest.class)).run() ? 0 : 1;
        } catch (UserFacingException | IOException e) {
            System.err.println("lab: " + (e instanceof IOException ? e : e.getMessage()));
            status = 2;
        }
        // A benchmark that failed in this JVM may have left threads behind.
        System.exit(status);
    }

    private boolean run() throws IOException, InterruptedException {
        if (request.mode() == RunKind.LIST) {
            PlanListing.of(plan).forEach(System.out::println);
            return true;
        }
        if (request.mode() == RunKind.SMOKE) {
            List<Trial> unplanned = request.names().isEmpty() ? SmokeRun.outside(everything) : List.of();
            return SmokeRun.passes(
                    Stream.concat(SmokeRun.covering(plan).stream(), unplanned.stream())
                            .toList(),
                    plan,
                    effort,
                    System.out);
        }
        if (withMine() && plan.experiments().isEmpty()) {
            throw new UserFacingException(
                    "a ratio is always the reference's. For --mine, name a suite or an experiment.");
        }
        File lockFile = new File(System.getProperty("java.io.tmpdir"), "jmh.lock");
        if (lockFile.createNewFile()) {
            // As JMH does, since every user of the machine shares it.
            lockFile.setWritable(true, false);
        }
        try (FileChannel lock = FileChannel.open(lockFile.toPath(), StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new UserFacingException(
                        "another benchmark is running, and each would spoil the other's results.");
            }
            return measure(Path.of(request.out()));
        }
    }

    private boolean measure(Path out) throws IOException, InterruptedException {
        OutputFolder.prepare(out, plan);
        Machine machine = Environment.machine();
        List<String> jvmArguments =
                Stream.concat(HEAP.stream(), request.jvmArguments().stream()).toList();
        StudentClasses student = new StudentClasses(
                request.myClassPath().stream().map(Path::of).toList(),
                Stream.concat(request.myClasses().stream(), request.userQueues().stream())
                        .toList(),
                Path.of("classes.log"));
        Optional<String> problem = UserQueueCheck.problem(
                userQueues, new JmhForks(BenchmarkEffort.smoke(), jvmArguments, student, StealTimeGuard.off()));
        if (problem.isPresent()) {
            System.err.println("lab: " + problem.get());
            return false;
        }
        int mostRepeats = effort.limit().isPresent() ? 0 : plan.trials().size();
        StealTimeGuard guard = new StealTimeGuard(mostRepeats, CpuTime::now, System.err::println);
        JmhForks heats = new JmhForks(effort.heat(), jvmArguments, student, guard);
        JmhForks forks = new JmhForks(effort, jvmArguments, student, guard);
        Samples samples =
                new PlanRunner(effort, heats, forks, withMine(), System::nanoTime, System.err::println).run(plan);

        Analysis analysis = new Analysis(plan, samples, machine.cores());
        Summary summary = new Summary(
                Summary.FORMAT,
                Objects.requireNonNullElse(Harness.class.getPackage().getImplementationVersion(), "unreleased"),
                request.commit(),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                machine,
                settings(jvmArguments, samples),
                guard.counts(),
                analysis.ratios(),
                analysis.failures(),
                plan.skipped(),
                analysis.experiments());
        summary.writeTo(out);
        JmhJson.write(forks, heats, summary, out);
        BenchReport report = new BenchReport(summary);
        report.lines().forEach(System.out::println);
        report.writeTo(out);
        System.out.println("The report is " + out.resolve(BenchReport.FILE));
        if (withMine()
                && summary.failures().isEmpty()
                && summary.settings().mine().isEmpty()) {
            throw new UserFacingException(
                    "none of these benchmarks uses your classes, so the report has only the reference.");
        }
        return summary.failures().isEmpty();
    }

    private Settings settings(List<String> jvmArguments, Samples samples) {
        List<String> mine = Stream.concat(
                        plan.ourChartedTrials().stream(), plan.trials().stream().filter(Trial::mine))
                .flatMap(trial -> samples.forks(trial.onMyClasses()).stream())
                .flatMap(fork -> fork.studentClasses().stream())
                .distinct()
                .toList();
        return new Settings(
                effort.name(),
                effort.iterations(),
                effort.ratioForks(),
                sweep.threads(),
                jvmArguments.stream().map(Environment::anonymous).toList(),
                database,
                mine);
    }

    private boolean withMine() {
        return !request.myClasses().isEmpty();
    }
}
