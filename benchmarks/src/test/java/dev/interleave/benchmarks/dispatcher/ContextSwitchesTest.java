package dev.interleave.benchmarks.dispatcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(value = OS.LINUX, disabledReason = "only Linux counts context switches")
class ContextSwitchesTest {
    @Test
    void anIterationKeepsItsCountAfterItsThreadsHaveEnded() throws IOException {
        DispatcherBenchmark benchmark = new DispatcherBenchmark();
        benchmark.contender = DispatcherContender.SHARED_QUEUE;
        benchmark.pairs = 1;
        benchmark.threads = 2;
        DispatcherBenchmark.Kernel kernel = new DispatcherBenchmark.Kernel();
        benchmark.start();
        kernel.reset();
        benchmark.pingPong(kernel);
        kernel.count();
        double whileAlive = kernel.switchesPerMillionMessages();

        benchmark.stop();

        assertThat(kernel.switchesPerMillionMessages()).isPositive().isEqualTo(whileAlive);
    }
}
