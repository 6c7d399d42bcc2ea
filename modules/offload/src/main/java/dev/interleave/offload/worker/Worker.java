package dev.interleave.offload.worker;

import dev.interleave.actor.Actor;
import dev.interleave.actor.ActorContext;
import dev.interleave.offload.MismatchException;
import dev.interleave.offload.delivery.Doorbell;
import dev.interleave.offload.delivery.ExactlyOnce;
import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.job.Lanes;
import dev.interleave.offload.sql.Session;
import dev.interleave.offload.state.FailedList.Copy;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes the jobs of some lanes from the journal to the database, one batch a message. It blocks, so it is pinned. */
final class Worker implements Actor<Worker.Signal> {
    private static final System.Logger LOG = System.getLogger(Worker.class.getName());
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final int QUIET_TICKS_A_CHECK = 5;

    enum Signal {
        /** There may be jobs. */
        LOOK,
        /** The pause after a fault is over. */
        RESUME,
        /** Time for what can wait while there are no jobs. */
        TICK,
        /** Stop as soon as there is nothing to do at once. */
        FINISH
    }

    private final Crew.Shared shared;
    private final Lanes lanes;
    private final Session session;
    private final FailureLedger ledger;
    private final Backlog backlog;
    private final Doorbell doorbell = new Doorbell();
    private final Pace pace = new Pace();
    private final CompletableFuture<Boolean> firstContact = new CompletableFuture<>();

    private ExactlyOnce<Job> protocol;
    private SafePoint safePoint = new SafePoint();
    private boolean mustCheck = true;
    private boolean paused;
    private boolean finishing;
    private int quietTicks;

    private volatile long announced;
    private volatile long settledThrough;
    private volatile long batchAcceptedMillis = Long.MAX_VALUE;
    private volatile boolean checking;
    private volatile @Nullable String trouble;

    Worker(Crew.Shared shared, Lanes lanes, long start) {
        this.shared = shared;
        this.lanes = lanes;
        session = new Session(shared.database(), shared.pairing());
        ledger = new FailureLedger(shared.failed(), shared.waiters());
        backlog = new Backlog(shared.journal(), lanes, start);
        protocol = new ExactlyOnce<>(session, ledger, start);
        announced = shared.journal().durableId();
        settledThrough = start;
    }

    /** Returns true if the caller must send {@link Signal#LOOK}. */
    boolean announce(long id) {
        announced = id;
        return doorbell.ring();
    }

    @Override
    public void started(ActorContext<Signal> context) {
        context.self().tell(Signal.RESUME);
        context.tellAfter(TICK, Signal.TICK);
    }

    @Override
    public void receive(ActorContext<Signal> context, Signal signal) {
        switch (signal) {
            case LOOK -> doorbell.answer();
            case RESUME -> paused = false;
            case FINISH -> finishing = true;
            case TICK -> {
                context.tellAfter(TICK, Signal.TICK);
                // An idle worker would not otherwise notice that a crashed database has lost its last commits.
                mustCheck |= ++quietTicks >= QUIET_TICKS_A_CHECK;
            }
        }
        boolean more = !paused && !shared.halt().isDone() && attempt(context, signal == Signal.TICK || finishing);
        firstContact.complete(true);
        if (more && doorbell.ring()) {
            context.self().tell(Signal.LOOK);
        } else if (!more && finishing) {
            context.self().stop();
        }
    }

    /** Returns whether there is more to do at once. */
    private boolean attempt(ActorContext<Signal> context, boolean tidy) {
        try {
            if (mustCheck) {
                checking = true;
                check();
                checking = false;
            }
            deliver(tidy);
            if (trouble != null) {
                LOG.log(Level.INFO, "jobs are running again");
                trouble = null;
            }
            return mustCheck || backlog.hasMore(announced);
        } catch (MismatchException | RuntimeException | Error fatal) {
            shared.halt().complete(fatal);
        } catch (Fault | IOException passing) {
            pause(context, String.valueOf(passing.getMessage()));
        }
        return false;
    }

    private void pause(ActorContext<Signal> context, String reason) {
        if (!reason.equals(trouble)) {
            LOG.log(Level.WARNING, "jobs wait for " + shared.database() + " and will be retried: " + reason);
        }
        trouble = reason;
        paused = true;
        mustCheck = true;
        context.tellAfter(pace.nextPause(), Signal.RESUME);
    }

    private void check() throws Fault, IOException {
        long asked = System.nanoTime();
        long[] stored = shared.pairing().check(session, lanes);
        if (!backlog.explains(stored)) {
            long before = backlog.passed();
            backlog.restart(stored);
            if (backlog.passed() < before) {
                LOG.log(
                        Level.WARNING,
                        "the database has lost " + (before - backlog.passed()) + " committed jobs; they run again");
            }
            session.serve(backlog.cohort());
            protocol = new ExactlyOnce<>(session, ledger, backlog.position());
            safePoint = new SafePoint();
        }
        mustCheck = false;
        confirmed(asked);
    }

    /** With {@code tidy}, also moves the position over other lanes' jobs, so that the journal can release them. */
    private void deliver(boolean tidy) throws Fault, IOException {
        List<Job> batch = backlog.next(announced, pace.batchLimit());
        long through = backlog.endOf(batch);
        int size = batch.size();
        batchAcceptedMillis = size == 0 ? Long.MAX_VALUE : batch.get(0).header().acceptedMillis();
        if (size > 0 || (through > backlog.position() && (tidy || backlog.isCatchingUp()))) {
            long asked = System.nanoTime();
            BatchEvents.Batch event = BatchEvents.begin(batch);
            try {
                protocol.deliver(withoutLostRetries(batch), through);
            } catch (Fault fault) {
                pace.interrupted(size);
                throw fault;
            } finally {
                if (event != null) {
                    event.finish(protocol.position());
                }
                finish(protocol.position());
            }
            pace.delivered(size, System.nanoTime() - asked);
            confirmed(asked);
            mustCheck = backlog.hasCaughtUp() || protocol.position() > backlog.position();
        }
        settledThrough = backlog.settledThrough();
        if (!backlog.hasMore(announced)) {
            batchAcceptedMillis = Long.MAX_VALUE;
        }
    }

    private List<Job> withoutLostRetries(List<Job> batch) throws IOException {
        List<Copy> copies = new ArrayList<>();
        for (Job job : batch) {
            if (job.header().retryOf() != 0) {
                copies.add(new Copy(job.id(), job.header().retryOf()));
            }
        }
        if (copies.isEmpty()) {
            return batch;
        }
        Set<Long> winners = shared.failed().claim(copies);
        return batch.stream()
                .filter(job -> job.header().retryOf() == 0 || winners.contains(job.id()))
                .toList();
    }

    /** Counts first and replies last, so that a client who has its reply finds its job in the statistics. */
    private void finish(long reached) {
        List<Job> settled = List.copyOf(backlog.upTo(reached));
        shared.tally().add(settled, System.currentTimeMillis());
        backlog.advance(reached);
        shared.waiters().committed(settled);
    }

    /** The database has shown, since {@code asked}, that it still holds the position. */
    private void confirmed(long asked) {
        quietTicks = 0;
        long lag = session.commitLag().toNanos();
        shared.pairing().secured(lanes, safePoint.confirmed(backlog.position(), asked, System.nanoTime(), lag));
    }

    @Override
    public void stopped(ActorContext<Signal> context) {
        session.close();
    }

    void abort() {
        session.abort();
    }

    /** When the first job of the latest batch was accepted; the greatest long if there is nothing to do. */
    long batchAcceptedMillis() {
        return batchAcceptedMillis;
    }

    /** Whether it is waiting for the database, in a pause or in a check that may hang, and so reads no jobs. */
    boolean isHeldUp() {
        return checking || trouble != null;
    }

    long passed() {
        return backlog.passed();
    }

    long settledThrough() {
        return settledThrough;
    }

    @Nullable
    String trouble() {
        return trouble;
    }

    CompletableFuture<Boolean> firstContact() {
        return firstContact;
    }
}
