package dev.interleave.benchmarks.suites;

import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.COMBINING;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.INLINE;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.NETTY;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.NETTY_EXECUTOR;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.NETTY_EXECUTOR_BATCHED;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.SHARDED;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.STAGED;
import static dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender.THREAD_PER_CONNECTION;

import dev.interleave.benchmarks.io.KeyValueBenchmark;
import dev.interleave.benchmarks.io.KeyValueBenchmark.ServerContender;
import dev.interleave.benchmarks.io.LatencyBenchmark;
import dev.interleave.benchmarks.io.NettyTransport;
import dev.interleave.benchmarks.plan.ExperimentPlan;
import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.PlanEntry;
import dev.interleave.benchmarks.plan.RatioPlan;
import dev.interleave.benchmarks.plan.RatioPlan.HeadToHead;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Trial;
import dev.interleave.report.results.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class IoSuite {
    private static final int CONNECTIONS = 16;
    private static final Metric REQUESTS = Metric.rate("requests");

    private static final List<ServerContender> ONE_OF_EACH_DESIGN =
            List.of(INLINE, STAGED, NETTY, THREAD_PER_CONNECTION);

    private final Sweep sweep;
    private final List<ServerContender> all;
    private final List<NettyTransport> transports;

    private IoSuite(Sweep sweep) {
        this.sweep = sweep;
        // A quick run leaves out the Netty that is slowest by far, and takes its native transport where there is one.
        this.all = Stream.of(ServerContender.values())
                .filter(contender -> !sweep.brief() || contender != NETTY_EXECUTOR)
                .toList();
        this.transports = sweep.brief()
                ? List.of(NettyTransport.EPOLL.isAvailable() ? NettyTransport.EPOLL : NettyTransport.NIO)
                : List.of(NettyTransport.values());
    }

    static Suite of(Sweep sweep) {
        IoSuite suite = new IoSuite(sweep);
        return new Suite("io", suite.experiments(), suite.ratios());
    }

    private List<ExperimentPlan> experiments() {
        return List.of(
                byDesign(
                        1,
                        "One request at a time on each of 16 connections",
                        "Every request pays for its own system calls and for each hand-off between threads, so fewer"
                                + " threads tend to win. The client shares the machine and takes a core."),
                byDesign(
                        64,
                        "64 requests at a time on each of 16 connections",
                        "One read brings many requests, which share its system call and, where a server batches them,"
                                + " its hand-offs. What is left is parsing and the logic."),
                byConnections(
                        1,
                        "A lone connection measures the round trip. With more, a selector finds several ready at"
                                + " once, while a thread for each connection needs a context switch for each."),
                byConnections(
                        64,
                        "With one connection, client and server take turns. With a thousand, their buffers and"
                                + " keys no longer fit in a cache."),
                new ExperimentPlan(
                        "io-latency",
                        "The wait for a reply at 20,000 requests a second",
                        "Requests leave on a timetable, and a wait counts from when its request was due, so a stall is charged"
                                + " for all that it delays. Threads sleep between requests, and each hand-off must wake one."
                                + " The p99 includes the machine's own stalls, and that of a typical 50 ms leaves most out.",
                        ExperimentPlan.BARS,
                        List.of(
                                Metric.cost("p50Micros", "p50", "median wait in µs"),
                                Metric.cost("p99Micros", "p99", "p99 wait in µs"),
                                Metric.cost("typicalP99Micros", "typical-p99", "p99 wait of a typical 50 ms, in µs")),
                        latencyEntries()));
    }

    /** Every server keeps up with this rate, so no heat could rank Netty's settings. Each transport gets a bar. */
    private List<PlanEntry> latencyEntries() {
        Trial trial = Trial.of(LatencyBenchmark.class, "requests").with("requestsASecond", 20_000);
        int connections = LatencyBenchmark.CONNECTIONS;
        List<PlanEntry> entries = new ArrayList<>();
        for (ServerContender contender : List.of(INLINE, STAGED, SHARDED, COMBINING, THREAD_PER_CONNECTION)) {
            entries.add(entry(contender, trial, connections, sweep.most()));
        }
        for (NettyTransport transport : transports) {
            entries.add(on(transport, entry(NETTY, trial, connections, 1)).named("Netty, " + transport.inWords()));
        }
        entries.add(entry(NETTY_EXECUTOR, trial, connections, 1));
        return entries;
    }

    private List<RatioPlan> ratios() {
        return List.of(
                new HeadToHead(
                        "io/pipelined",
                        "Our best mode to the best peer, 64 requests at a time",
                        1.3,
                        entries(all, 64, CONNECTIONS)),
                new HeadToHead(
                        "io/staged",
                        "Staged to the best Netty with its logic on an executor, 64 requests at a time",
                        1.5,
                        entries(List.of(STAGED, NETTY_EXECUTOR, NETTY_EXECUTOR_BATCHED), 64, CONNECTIONS)),
                new HeadToHead(
                        "io/single",
                        "Our best mode to the best peer, one request at a time",
                        1.0,
                        entries(all, 1, CONNECTIONS)));
    }

    private ExperimentPlan byDesign(int depth, String title, String reading) {
        return new ExperimentPlan(
                "io-depth-" + depth,
                title,
                reading,
                ExperimentPlan.BARS,
                List.of(REQUESTS, Metric.allocation("request")),
                entries(all, depth, CONNECTIONS));
    }

    private ExperimentPlan byConnections(int depth, String reading) {
        return new ExperimentPlan(
                "io-connections-depth-" + depth,
                "From 1 to 1,000 connections, " + Numbers.count(depth, "request") + " at a time",
                reading,
                "connections",
                List.of(REQUESTS),
                sweep.axis(1, CONNECTIONS, 1000).stream()
                        .flatMap(count -> entries(ONE_OF_EACH_DESIGN, depth, count).stream()
                                .map(entry -> entry.at(count)))
                        .toList());
    }

    private List<PlanEntry> entries(List<ServerContender> contenders, int depth, int connections) {
        Trial trial = Trial.of(KeyValueBenchmark.class, "requests")
                .with("depth", depth)
                .with("connections", connections);
        return contenders.stream()
                .filter(all::contains)
                .flatMap(contender -> settingsOf(contender, trial, connections))
                .toList();
    }

    /** Netty runs on each transport with each number of loops. The others have nothing to choose. */
    private Stream<PlanEntry> settingsOf(ServerContender contender, Trial load, int connections) {
        if (!List.of(NETTY, NETTY_EXECUTOR, NETTY_EXECUTOR_BATCHED).contains(contender)) {
            return Stream.of(entry(contender, load, connections, sweep.most()));
        }
        return sweep.forPeers().stream()
                .filter(loops -> loops <= connections)
                .flatMap(loops -> transports.stream()
                        .map(transport -> on(transport, entry(contender, load, connections, loops))
                                .using(Numbers.count(loops, "event loop"))));
    }

    private static PlanEntry on(NettyTransport transport, PlanEntry netty) {
        return netty.with("transport", transport)
                .using(transport.inWords())
                .skippedUnless(
                        transport.isAvailable(), "Netty's native epoll needs Linux with glibc, on Arm or x86-64.");
    }

    private static PlanEntry entry(ServerContender contender, Trial load, int connections, int threads) {
        Trial trial = load.with("contender", contender).with("threads", threads).with("transport", NettyTransport.NIO);
        PlanEntry entry =
                switch (contender) {
                    case INLINE -> PlanEntry.ours("Inline", trial);
                    case STAGED -> PlanEntry.ours("Staged", trial);
                    case SHARDED -> PlanEntry.ours("Sharded", trial);
                    case COMBINING -> PlanEntry.ours("Combining", trial);
                    case NETTY -> PlanEntry.peer("Netty", trial);
                    case NETTY_EXECUTOR -> PlanEntry.peer("Netty, executor", trial);
                    case NETTY_EXECUTOR_BATCHED -> PlanEntry.peer("Netty, batched executor", trial);
                    case THREAD_PER_CONNECTION -> PlanEntry.peer("A thread a connection", trial);
                };
        // The client's thread is busy too.
        return entry.busy(contender.busyThreads(threads, connections) + 1);
    }
}
