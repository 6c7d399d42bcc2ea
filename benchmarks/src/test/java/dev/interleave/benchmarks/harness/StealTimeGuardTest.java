package dev.interleave.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.interleave.report.results.DisturbedJvms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class StealTimeGuardTest {
    private final List<String> progress = new ArrayList<>();
    private CpuTime now = new CpuTime(1_000_000, 50_000);
    private int jvms;

    @Test
    void aDisturbedJvmRunsAgainUntilOneIsNot() throws Exception {
        StealTimeGuard guard = new StealTimeGuard(10, () -> now, progress::add);

        assertThat(guard.run(losing(28, 4, 3, 0))).isEqualTo(3);
        assertThat(guard.counts()).isEqualTo(new DisturbedJvms(2, 0));
        assertThat(progress).hasSize(2).first().asString().contains("28%");
    }

    @Test
    void aRunOnAHostThatIsAlwaysBusyEndsAndCountsWhatItKept() throws Exception {
        StealTimeGuard guard = new StealTimeGuard(2, () -> now, progress::add);
        StealTimeGuard.Attempt<Integer> disturbed = losing(20, 20, 20, 20);

        assertThat(List.of(guard.run(disturbed), guard.run(disturbed))).containsExactly(3, 4);
        assertThat(guard.counts()).isEqualTo(new DisturbedJvms(2, 2));
    }

    @Test
    void aFailureGetsNoSecondChance() {
        StealTimeGuard guard = new StealTimeGuard(10, () -> now, progress::add);

        assertThatThrownBy(() -> guard.run(() -> {
                    losing(50).run();
                    throw new TrialFailure("lost an element", "");
                }))
                .isInstanceOf(TrialFailure.class);
        assertThat(jvms).isOne();
    }

    @Test
    void idleTimeAndGuestsAreNotCounted() {
        assertThat(CpuTime.parse("cpu  1 2 4 8 16 32 64 128 256 512")).isEqualTo(new CpuTime(103, 128));
        assertThat(now.percentStolenSince(now)).isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void readsThisMachine() throws IOException {
        assertThat(CpuTime.now().used()).isPositive();
    }

    /** JVMs that lose these percentages in turn. Each returns its number, from 1. */
    private StealTimeGuard.Attempt<Integer> losing(int... percents) {
        return () -> {
            int stolen = percents[jvms++];
            now = new CpuTime(now.used() + 100 - stolen, now.stolen() + stolen);
            return jvms;
        };
    }
}
