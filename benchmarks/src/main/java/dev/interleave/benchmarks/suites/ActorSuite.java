package dev.interleave.benchmarks.suites;

import dev.interleave.benchmarks.actor.ActorBenchmark;
import dev.interleave.benchmarks.actor.ActorContender;
import dev.interleave.benchmarks.plan.Entry;
import dev.interleave.benchmarks.plan.Metric;
import dev.interleave.benchmarks.plan.Study;
import dev.interleave.benchmarks.plan.Suite;
import dev.interleave.benchmarks.plan.Sweep;
import dev.interleave.benchmarks.plan.Target;
import dev.interleave.benchmarks.plan.Target.Contest;
import dev.interleave.benchmarks.plan.Trial;
import java.util.ArrayList;
import java.util.List;

final class ActorSuite {
    private record Workload(String id, String method, String title, String reading) {}

    private static final List<Workload> WORKLOADS = List.of(
            new Workload(
                    "ping-pong",
                    "pingPong",
                    "Ping-pong with one message in flight",
                    "Nothing can run in parallel, so this is the whole cost of one tell and one turn."),
            new Workload(
                    "pairs",
                    "pairs",
                    "16 pairs with 100 messages in flight each",
                    "Mailboxes are never empty, so turns are long and the cost of the queue matters most."),
            new Workload(
                    "ring",
                    "ring",
                    "One message round a ring of 100 actors",
                    "Each message wakes another actor. Keeping that work on one thread beats sharing it."),
            new Workload(
                    "counting",
                    "counting",
                    "One actor counts another's messages",
                    "A deep mailbox, which one thread fills while another may drain it."),
            new Workload(
                    "skynet",
                    "skynet",
                    "Skynet: a tree of short-lived actors with 100,000 leaves",
                    "Each actor starts ten more and adds up their answers, so this is the cost of starting and stopping one."));

    /** A quick run has no time for every setting of Pekko's. */
    private static final List<ActorContender> BRIEF = List.of(
            ActorContender.INTERLEAVE,
            ActorContender.PEKKO_CLASSIC,
            ActorContender.PEKKO_CLASSIC_TUNED,
            ActorContender.PEKKO_TYPED_TUNED);

    private ActorSuite() {}

    static Suite of(Sweep sweep) {
        List<Study> studies = new ArrayList<>();
        List<Contest> contests = new ArrayList<>();
        for (Workload workload : WORKLOADS) {
            List<Entry> entries =
                    entries(workload.method(), sweep.brief() ? BRIEF : List.of(ActorContender.values())).stream()
                            .map(entry -> entry.onThreads(sweep.most()))
                            .toList();
            List<Metric> metrics = workload.id().equals("skynet")
                    ? List.of(Metric.rate("leaves"), Metric.allocation("leaf"))
                    : List.of(Metric.rate("messages"), Metric.allocation("message"));
            studies.add(new Study(
                    "actors-" + workload.id(), workload.title(), workload.reading(), Study.BARS, metrics, entries));
            contests.add(new Contest("actors/" + workload.id(), workload.title(), null, entries));
        }
        studies.add(new Study(
                "actors-scaling",
                "The 16 pairs on more threads",
                "The pairs share nothing, so twice the threads should give twice the messages until the cores run out.",
                "threads",
                List.of(Metric.rate("messages")),
                Entry.across(
                        sweep.threads(),
                        entries("pairs", List.of(ActorContender.INTERLEAVE, ActorContender.PEKKO_CLASSIC_TUNED)),
                        Entry::onThreads)));
        List<Target> targets = new ArrayList<>(List.of(
                new Target.Geomean(
                        "actors/geomean",
                        "Geometric mean of the five workloads, each to its best Pekko",
                        3.0,
                        contests),
                new Target.Worst("actors/worst", "The weakest of the five workloads", 1.2, contests)));
        targets.addAll(contests);
        return new Suite("actors", studies, targets);
    }

    private static List<Entry> entries(String method, List<ActorContender> contenders) {
        return contenders.stream()
                .map(contender ->
                        entry(contender, Trial.of(ActorBenchmark.class, method).with("contender", contender)))
                .toList();
    }

    private static Entry entry(ActorContender contender, Trial trial) {
        return switch (contender) {
            case INTERLEAVE -> Entry.ours("Interleave", trial);
            case PEKKO_CLASSIC -> Entry.peer("Pekko classic", trial);
            case PEKKO_CLASSIC_BATCHED -> Entry.peer("Pekko classic, batched", trial);
            case PEKKO_CLASSIC_TUNED -> Entry.peer("Pekko classic, tuned", trial);
            case PEKKO_CLASSIC_AFFINITY -> Entry.peer("Pekko classic, affinity", trial);
            case PEKKO_TYPED -> Entry.peer("Pekko typed", trial);
            case PEKKO_TYPED_TUNED -> Entry.peer("Pekko typed, tuned", trial);
        };
    }
}
