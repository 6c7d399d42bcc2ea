package dev.interleave.benchmarks.suites;

import static dev.interleave.benchmarks.suites.QueueContenders.AGRONA_LINKED;
import static dev.interleave.benchmarks.suites.QueueContenders.AGRONA_RING;
import static dev.interleave.benchmarks.suites.QueueContenders.CHUNKED;
import static dev.interleave.benchmarks.suites.QueueContenders.DISRUPTOR;
import static dev.interleave.benchmarks.suites.QueueContenders.JCTOOLS_CHUNKED;
import static dev.interleave.benchmarks.suites.QueueContenders.JCTOOLS_LINKED;
import static dev.interleave.benchmarks.suites.QueueContenders.JCTOOLS_MPMC;
import static dev.interleave.benchmarks.suites.QueueContenders.JCTOOLS_RING;
import static dev.interleave.benchmarks.suites.QueueContenders.JCTOOLS_XADD;
import static dev.interleave.benchmarks.suites.QueueContenders.JDK_LOCKS;
import static dev.interleave.benchmarks.suites.QueueContenders.JDK_LOCK_FREE;
import static dev.interleave.benchmarks.suites.QueueContenders.LINKED;
import static dev.interleave.benchmarks.suites.QueueContenders.MICHAEL_SCOTT;
import static dev.interleave.benchmarks.suites.QueueContenders.MONITOR;
import static dev.interleave.benchmarks.suites.QueueContenders.RING;
import static dev.interleave.benchmarks.suites.QueueContenders.TWO_LOCK;
import static dev.interleave.benchmarks.suites.QueueContenders.between;

import dev.interleave.benchmarks.plan.ExperimentPlan;
import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.PlanEntry;
import dev.interleave.benchmarks.plan.RatioPlan;
import dev.interleave.benchmarks.plan.RatioPlan.HeadToHead;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Sweep;
import java.util.List;
import java.util.stream.Stream;

/** Completed transfers through our queues, the JDK's, JCTools', Agrona's and the Disruptor. */
final class QueueSuite {
    static final String MANY_TO_MANY = "queue-many-to-many";

    private static final Metric TRANSFERS = Metric.rate("transfers");
    private static final List<PlanEntry> MPSC = List.of(
            LINKED,
            RING,
            CHUNKED,
            JCTOOLS_LINKED,
            JCTOOLS_RING,
            JCTOOLS_CHUNKED,
            JCTOOLS_XADD,
            AGRONA_LINKED,
            AGRONA_RING,
            DISRUPTOR);

    private final Sweep sweep;

    private QueueSuite(Sweep sweep) {
        this.sweep = sweep;
    }

    static Suite of(Sweep sweep) {
        QueueSuite suite = new QueueSuite(sweep);
        return new Suite("queue", suite.experiments(), suite.ratios());
    }

    private List<ExperimentPlan> experiments() {
        return List.of(
                new ExperimentPlan(
                        "queue-one-to-one",
                        "From one producer to one consumer that polls and spins",
                        "A transfer counts when the consumer has the element. Queues that allocate a node for each"
                                + " element also move a cache line between cores for each; arrays move one for many.",
                        ExperimentPlan.BARS,
                        List.of(TRANSFERS, Metric.allocation("transfer")),
                        Stream.of(
                                        MONITOR,
                                        TWO_LOCK,
                                        MICHAEL_SCOTT,
                                        LINKED,
                                        RING,
                                        JDK_LOCK_FREE,
                                        JDK_LOCKS,
                                        JCTOOLS_LINKED,
                                        JCTOOLS_RING,
                                        AGRONA_RING)
                                .map(queue -> between(queue, 1, 1))
                                .toList()),
                byProducers(
                        "queue-locks",
                        "One lock or two",
                        "With two locks a producer never waits for the consumer, but producers still wait for one"
                                + " another. A lock can gain from contention: a thread that sleeps leaves the other a warm cache.",
                        MONITOR,
                        TWO_LOCK,
                        JDK_LOCKS),
                byProducers(
                                "queue-lock-free",
                                "Compare-and-set instead of locks",
                                "Producers race for one tail and the losers retry, so a falling line is the cost of contention.",
                                TWO_LOCK,
                                MICHAEL_SCOTT,
                                JDK_LOCK_FREE)
                        .about(MICHAEL_SCOTT.name()),
                byProducers(
                                "queue-single-consumer",
                                "What a single consumer saves",
                                "An MPSC queue swaps its tail, which cannot fail, and polls with no atomic instruction."
                                        + " The gap to Michael-Scott is the price of allowing many consumers.",
                                MICHAEL_SCOTT,
                                LINKED,
                                JCTOOLS_LINKED)
                        .about(LINKED.name()),
                byProducers(
                                "queue-arrays",
                                "Arrays instead of nodes",
                                "Neighbouring slots share a cache line. Watch how much of that gain is left once producers"
                                        + " contend for the index.",
                                LINKED,
                                RING,
                                JCTOOLS_RING,
                                AGRONA_RING)
                        .about(RING.name()),
                atTheirBest(),
                new ExperimentPlan(
                                MANY_TO_MANY,
                                "Many producers, and as many consumers",
                                "Both ends are contended. The score is the total of all threads, so a level line is a good result.",
                                "producers",
                                List.of(TRANSFERS),
                                PlanEntry.across(
                                        sweep.threads(),
                                        List.of(MONITOR, TWO_LOCK, MICHAEL_SCOTT, JDK_LOCK_FREE, JDK_LOCKS),
                                        (entry, n) -> between(entry, n, n)))
                        .about(MICHAEL_SCOTT.name()));
    }

    private List<RatioPlan> ratios() {
        return List.of(
                new HeadToHead(
                        "queue/michael-scott",
                        "Michael-Scott to the JDK's, one producer and one consumer",
                        2.0,
                        raced(List.of(MICHAEL_SCOTT, JDK_LOCK_FREE), 1, 1)),
                new HeadToHead(
                        "queue/many-to-many",
                        "Michael-Scott to the best unbounded peer, two producers and two consumers",
                        null,
                        raced(List.of(MICHAEL_SCOTT, JDK_LOCK_FREE, JCTOOLS_MPMC), 2, 2)),
                new HeadToHead(
                        "queue/mpsc-linked",
                        "A mailbox's default queue to the best linked MPSC peer, one producer",
                        null,
                        raced(List.of(LINKED, JCTOOLS_LINKED, AGRONA_LINKED), 1, 1)),
                new HeadToHead(
                        "queue/mpsc", "Our best MPSC queue to the best peer, one producer", 1.2, raced(MPSC, 1, 1)),
                new HeadToHead(
                        "queue/mpsc-contended",
                        "Our best MPSC queue to the best peer, two producers",
                        1.0,
                        raced(MPSC, 2, 1)));
    }

    private ExperimentPlan atTheirBest() {
        return new ExperimentPlan(
                "queue-mpsc",
                "Each MPSC queue at its best, with one producer",
                "A consumer may take batches, and may pause when it has caught up, which saves the producers' cache"
                        + " lines at a cost in latency. Our chunked queue pauses by itself. The numbers name each one's best way.",
                ExperimentPlan.BARS,
                List.of(TRANSFERS),
                raced(MPSC, 1, 1));
    }

    /** A quick run has time only for each queue's last setting, which pauses. */
    private List<PlanEntry> raced(List<PlanEntry> queues, int producers, int consumers) {
        return queues.stream()
                .map(queue -> QueueContenders.settingsOf(queue).toList())
                .flatMap(settings -> settings.stream().skip(sweep.brief() ? settings.size() - 1 : 0))
                .map(queue -> between(queue, producers, consumers))
                .toList();
    }

    private ExperimentPlan byProducers(String id, String title, String reading, PlanEntry... queues) {
        return new ExperimentPlan(
                id,
                title,
                reading,
                "producers",
                List.of(TRANSFERS),
                PlanEntry.across(sweep.threads(), List.of(queues), (entry, n) -> between(entry, n, 1)));
    }
}
