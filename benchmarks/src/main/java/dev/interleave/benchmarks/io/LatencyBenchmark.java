package dev.interleave.benchmarks.io;

import dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The wait for a reply when requests arrive at a fixed rate, as they do from many independent users. JMH's own score
 * only shows whether the server kept up.
 */
@State(Scope.Thread)
public class LatencyBenchmark {
    public static final int CONNECTIONS = 16;

    private static final int REQUESTS = 1_000;

    /** At full speed. At the fixed rate alone, the compiler would still be taking a core while we measure. */
    private static final int WARM_UP_REQUESTS = 50_000;

    /** One value an iteration. JMH adds these up for its score, so read its raw data. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class ArrivalSchedule {
        private final Histogram nanos = new Histogram(3);
        private final Histogram nanosInWindow = new Histogram(3);
        private final Histogram p99OfEachWindow = new Histogram(3);
        private long start;

        @Setup(Level.Iteration)
        public void reset() {
            nanos.reset();
            p99OfEachWindow.reset();
        }

        public double p50Micros() {
            return (double) nanos.getValueAtPercentile(50) / 1e3;
        }

        public double p99Micros() {
            return (double) nanos.getValueAtPercentile(99) / 1e3;
        }

        /** The median of the windows' p99. Unlike {@link #p99Micros}, it is not decided by a few stalls of the machine. */
        public double typicalP99Micros() {
            return (double) p99OfEachWindow.getValueAtPercentile(50) / 1e3;
        }

        private void record(long waitNanos) {
            nanos.recordValue(waitNanos);
            nanosInWindow.recordValue(waitNanos);
            if (nanosInWindow.getTotalCount() == REQUESTS) {
                p99OfEachWindow.recordValue(nanosInWindow.getValueAtPercentile(99));
                nanosInWindow.reset();
            }
        }

        /** The schedule continues through an iteration, so a server that has fallen behind stays behind. */
        private long nextDue(long intervalNanos) {
            if (nanos.getTotalCount() == 0) {
                start = System.nanoTime();
            }
            return start + nanos.getTotalCount() * intervalNanos;
        }
    }

    @Param
    public ServerContender contender;

    @Param("20000")
    public int requestsASecond;

    @Param("2")
    public int threads;

    /** Only for Netty. */
    @Param("NIO")
    public NettyTransport transport;

    private RunningServer server;
    private LoadGenerator load;

    @Setup
    public void start() throws IOException {
        server = KeyValueBenchmark.serve(contender, transport, threads);
        load = new LoadGenerator(server.address(), CONNECTIONS, 1);
        load.run(WARM_UP_REQUESTS);
    }

    @Benchmark
    @OperationsPerInvocation(REQUESTS)
    public void requests(ArrivalSchedule arrivals) throws IOException {
        long interval = TimeUnit.SECONDS.toNanos(1) / requestsASecond;
        load.pace(REQUESTS, arrivals.nextDue(interval), interval, arrivals::record);
    }

    @TearDown
    public void stop() throws IOException {
        try {
            load.close();
        } finally {
            server.close();
        }
    }
}
