package dev.interleave.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interleave.benchmarks.plan.Plan;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.benchmarks.suites.Suites;
import dev.interleave.report.results.BenchRequest.RunKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts real JVMs. */
@Tag("thorough")
class JmhTest {
    private static final Trial TRIAL = Trial.of(Misbehaving.class, "run");
    private static final BenchmarkEffort BRIEF = FakeTrials.effort(RunKind.SMOKE, 1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "throws, threw ArithmeticException",
        "fails-its-last-check, threw ArithmeticException",
        "exits, threw IllegalStateException",
        "crashes, ended its JVM"
    })
    void aFaultIsAFailureAndNoScore(String fault, String reason) {
        JmhForks forks = new JmhForks(
                BRIEF,
                List.of(),
                new StudentClasses(List.of(), List.of(), folder.resolve("log")),
                StealTimeGuard.off());

        assertThatThrownBy(() -> forks.run(TRIAL.with("fault", fault)))
                .isInstanceOf(TrialFailure.class)
                .hasMessage(reason);
        assertThat(forks.results()).isEmpty();
    }

    @Test
    void aHangIsAFailureAndLeavesNoProcess() {
        assertThatThrownBy(() ->
                        Jmh.run(Jmh.options(TRIAL.with("fault", "hangs"), BRIEF).forks(1), Duration.ofSeconds(8)))
                .hasMessage("timed out after 8 s");
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aJvmThatRanAgainLeavesNoResultBehind() throws Exception {
        Iterator<CpuTime> readings =
                Stream.of(0, 50, 50, 50).map(stolen -> new CpuTime(0, stolen)).iterator();
        StealTimeGuard guard = new StealTimeGuard(1, readings::next, line -> {});
        JmhForks forks =
                new JmhForks(BRIEF, List.of(), new StudentClasses(List.of(), List.of(), folder.resolve("log")), guard);

        forks.run(TRIAL);

        assertThat(guard.counts().repeated()).isOne();
        assertThat(forks.results().get(TRIAL)).hasSize(1);
    }

    @Test
    void theReferenceCannotPassAsTheStudentsClass() throws Exception {
        Path empty = Files.createDirectories(folder.resolve("classes"));
        String name = Misbehaving.class.getName();
        JmhForks forks = new JmhForks(
                BRIEF,
                List.of(),
                new StudentClasses(List.of(empty), List.of(name, "a.Unused"), folder.resolve("log")),
                StealTimeGuard.off());

        assertThat(forks.run(TRIAL).studentClasses()).containsExactly(name);
        assertThatThrownBy(() -> forks.run(TRIAL.onMyClasses()))
                .hasMessage("ran the reference instead of your " + name);
    }

    @Test
    void theSmokeRunFindsBenchmarksOutsideTheSuitesAndFailsWithThem() throws IOException {
        Plan plan = Suites.all(Sweep.of(2, List.of(), true, true));
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThat(SmokeRun.outside(plan)).contains(TRIAL);
        assertThat(SmokeRun.passes(
                        List.of(TRIAL, TRIAL.with("fault", "fails-its-last-check")),
                        plan,
                        BRIEF,
                        new PrintStream(out, true, UTF_8)))
                .isFalse();
        assertThat(out.toString(UTF_8)).contains("lost an element", "1 of 2 benchmarks passed");
    }
}
