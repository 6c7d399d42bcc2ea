package dev.interleave.offload.worker;

import dev.interleave.actor.ActorOptions;
import dev.interleave.actor.ActorRef;
import dev.interleave.actor.ActorSystem;
import dev.interleave.journal.Journal;
import dev.interleave.journal.JournalReader;
import dev.interleave.offload.job.JobFormat;
import dev.interleave.offload.job.Lanes;
import dev.interleave.offload.sql.DatabaseUrl;
import dev.interleave.offload.state.FailedList;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The workers as one. Any thread may use it. */
public final class Crew {
    /**
     * What the workers share.
     *
     * @param halt completed with the reason if jobs cannot safely go on
     */
    public record Shared(
            Journal journal,
            DatabaseUrl database,
            Pairing pairing,
            FailedList failed,
            Waiters waiters,
            Tally tally,
            CompletableFuture<Throwable> halt) {}

    private final Journal journal;
    private final List<Worker> workers;
    private final List<ActorRef<Worker.Signal>> actors = new ArrayList<>();

    /** Starts the workers, each as an actor of the system, which must give it a thread of its own. */
    public Crew(Shared shared, int size, ActorSystem system) {
        journal = shared.journal();
        long start = journal.releasedId();
        workers = IntStream.range(0, size)
                .mapToObj(index -> new Worker(shared, Lanes.ofWorker(index, size), start))
                .toList();
        for (Worker worker : workers) {
            actors.add(system.spawn(ActorOptions.defaults().withName("sql-" + actors.size()), () -> worker));
        }
    }

    /** Lets the workers take the jobs up to this id, which are synced and acknowledged. */
    public void announce(long id) {
        for (int i = 0; i < workers.size(); i++) {
            if (workers.get(i).announce(id)) {
                actors.get(i).tell(Worker.Signal.LOOK);
            }
        }
    }

    /** How many of the jobs that were in the journal at the start, or came later, are dealt with. */
    public long passed() {
        return workers.stream().mapToLong(Worker::passed).sum();
    }

    /** When the oldest job that is still to run was accepted; the greatest long if there is none. */
    public long oldestPendingMillis() throws IOException {
        if (workers.stream().noneMatch(Worker::isHeldUp)) {
            return workers.stream().mapToLong(Worker::batchAcceptedMillis).min().orElseThrow();
        }
        // A worker that cannot reach the database reads no jobs.
        long settled = workers.stream().mapToLong(Worker::settledThrough).min().orElseThrow();
        JournalReader reader = journal.readerAfter(settled);
        return reader.next() ? JobFormat.acceptedMillis(reader.buffer()) : Long.MAX_VALUE;
    }

    /** Why a worker is waiting, if one is. */
    public Optional<String> trouble() {
        return workers.stream().map(Worker::trouble).filter(Objects::nonNull).findFirst();
    }

    /** Waits until each worker has compared the database with the data folder, or has failed to reach it. */
    public void awaitFirstContact(Duration time) {
        awaitAll(workers, Worker::firstContact, time);
    }

    /**
     * Lets the workers go on while they have jobs and no fault, for at most {@code grace}. Then breaks off what is
     * running: a transaction rolls back, and a job outside one may be listed as of unknown outcome.
     */
    public void stop(Duration grace) {
        actors.forEach(actor -> actor.tell(Worker.Signal.FINISH));
        awaitAll(actors, ActorRef::terminated, grace);
        actors.forEach(ActorRef::stop);
        workers.forEach(Worker::abort);
        awaitAll(actors, ActorRef::terminated, Duration.ofSeconds(2));
    }

    private static <T> void awaitAll(List<T> all, Function<T, CompletableFuture<?>> event, Duration time) {
        CompletableFuture.allOf(all.stream().map(event).toArray(CompletableFuture<?>[]::new))
                .handle((done, failure) -> true)
                .completeOnTimeout(false, time.toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }
}
