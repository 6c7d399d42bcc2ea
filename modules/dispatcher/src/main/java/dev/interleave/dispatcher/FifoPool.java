package dev.interleave.dispatcher;

import dev.interleave.mailbox.Mailbox;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out {@code ForkJoinPool} that loses no mailbox. The JDK's pool is made for tasks that run once, and
 * that somebody joins and would run if no worker did. Ours depend on the workers alone, so this class closes five gaps:
 *
 * <ol>
 *   <li>Its queues break if one object passes through them twice. See {@link Ticket}.
 *   <li>It retires the spare worker that stands in for a joining one, and starts no other. See {@link #NEVER_DAYS}.
 *   <li>On JDK 17 it calls itself quiescent without a look at the submissions. See {@link #isIdle}.
 *   <li>Its shutdown relies on the same test, and then discards them. See {@link #refuseSubmissions}.
 *   <li>On JDK 17 a worker scans the queues and <em>then</em> counts itself idle, and only the last to do so looks
 *       again. A task that comes in between wakes nobody. See {@link #wakeAWorkerIfStalled}.
 * </ol>
 */
final class FifoPool extends ForkJoinPool {
    /** How long a worker may idle before it is retired. */
    private static final long NEVER_DAYS = 36_500;

    private static final long NO_SUSPICION = -1;

    private final Consumer<Mailbox<?>> runner;

    /** Submissions share it and the refusal takes it alone, so that none is still on its way in afterwards. */
    private final ReadWriteLock entrance = new StampedLock().asReadWriteLock();

    private volatile boolean refusing;

    /** The watchdog's own: the count of steals when it last found both a waiting task and an idle worker. */
    private long stealsAtLastLook = NO_SUSPICION;

    FifoPool(int parallelism, ForkJoinWorkerThreadFactory workers, Consumer<Mailbox<?>> runner) {
        super(
                parallelism,
                workers,
                /* handler= */ null,
                /* asyncMode= */ true,
                /* corePoolSize= */ parallelism,
                /* maximumPoolSize= */ Integer.MAX_VALUE,
                /* minimumRunnable= */ parallelism,
                /* saturate= */ null,
                NEVER_DAYS,
                TimeUnit.DAYS);
        this.runner = runner;
    }

    /** Adds a mailbox to the calling worker's local queue, or else to the submissions. */
    void add(Mailbox<?> mailbox) {
        execute(new Ticket(mailbox));
    }

    /** Adds a mailbox, or returns false. One that was added will run. */
    boolean trySubmit(Mailbox<?> mailbox) {
        entrance.readLock().lock();
        try {
            if (refusing) {
                return false;
            }
            add(mailbox);
            return true;
        } catch (RejectedExecutionException full) {
            return false;
        } finally {
            entrance.readLock().unlock();
        }
    }

    /** Makes {@link #trySubmit} fail from now on. Call {@link #shutdown} only later, once the pool {@link #isIdle}. */
    void refuseSubmissions() {
        entrance.writeLock().lock();
        try {
            refusing = true;
        } finally {
            entrance.writeLock().unlock();
        }
    }

    boolean isRefusing() {
        return refusing;
    }

    /** For a worker: removes a mailbox that came from outside the pool, or returns null. */
    @Nullable
    Mailbox<?> takeSubmission() {
        ForkJoinTask<?> task = pollSubmission();
        if (task instanceof Ticket ticket) {
            return ticket.mailbox;
        } else if (task != null) {
            execute(task);
        }
        return null;
    }

    boolean hasWaitingTasks() {
        return hasQueuedSubmissions() || getQueuedTaskCount() > 0;
    }

    /** Tells whether every task that was added before this call has been run. */
    boolean isIdle() {
        // In this order: a submission that has left its queue is with a worker, and keeps that worker active.
        return isTerminated() || (!hasQueuedSubmissions() && isQuiescent());
    }

    /** Wakes an idle worker if tasks wait, as they did at the last call, and none was picked up in between. */
    void wakeAWorkerIfStalled() {
        boolean suspicious = getActiveThreadCount() < getParallelism() && hasWaitingTasks();
        long steals = suspicious ? getStealCount() : NO_SUSPICION;
        if (suspicious && steals == stealsAtLastLook) {
            wakeAWorker();
        }
        stealsAtLastLook = steals;
    }

    /** The pool wakes a worker only for a task that enters an empty queue, so take the submissions out and start anew. */
    private void wakeAWorker() {
        List<ForkJoinTask<?>> tasks = new ArrayList<>();
        for (ForkJoinTask<?> task = pollSubmission(); task != null; task = pollSubmission()) {
            if (!(task instanceof Knock)) {
                tasks.add(task instanceof Ticket ticket ? new Ticket(ticket.mailbox) : task);
            }
        }
        if (tasks.isEmpty()) {
            tasks.add(new Knock());
        }
        tasks.forEach(this::execute);
    }

    /** A task that is queued only to wake a worker. */
    @SuppressWarnings("serial") // As Mailbox.
    private static final class Knock extends RecursiveAction {
        @Override
        protected void compute() {}
    }

    /**
     * One stay of a mailbox in one queue. The mailbox could wait there itself, but for the ABA problem. A thief reads a
     * task from a ring, takes it with a CAS on its slot, and then writes the ring's new front. If it loses its core
     * before the CAS, and a lap later the same object is in that slot, the CAS succeeds and the front goes back a lap.
     */
    @SuppressWarnings("serial") // As Mailbox.
    private final class Ticket extends ForkJoinTask<Void> {
        final Mailbox<?> mailbox;

        Ticket(Mailbox<?> mailbox) {
            this.mailbox = mailbox;
        }

        /** Nobody joins a ticket, so it is spared the atomic instruction that completing would take. */
        @Override
        protected boolean exec() {
            runner.accept(mailbox);
            return false;
        }

        @Override
        public @Nullable Void getRawResult() {
            return null;
        }

        @Override
        protected void setRawResult(Void nothing) {}
    }
}
