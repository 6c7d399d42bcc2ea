package dev.interleave.dispatcher;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * A {@code ForkJoinPool} in first-in, first-out mode, for tasks that nobody joins. A thread that joins a task would run
 * it itself; ours depend on the workers alone, and JDK 17's pool can overlook one in three ways ({@code
 * ForkJoinRaceTest}):
 *
 * <ol>
 *   <li>It calls itself quiescent without a look at the submissions. See {@link #isIdle}.
 *   <li>Its shutdown relies on the same test, and then discards them. See {@link #refuseSubmissions}.
 *   <li>A worker scans the queues and <em>then</em> counts itself idle, and only the last to do so looks again. A task
 *       that comes in between wakes nobody, and waits for a busy worker. See {@link #wakeAWorkerIfStalled}.
 * </ol>
 */
final class FifoPool extends ForkJoinPool {
    private static final long NO_SUSPICION = -1;

    /** Submissions share it and the refusal takes it alone, so that none is still on its way in afterwards. */
    private final ReadWriteLock entrance = new StampedLock().asReadWriteLock();

    private volatile boolean refusing;

    /** The watchdog's own: the count of steals when it last found both a waiting task and an idle worker. */
    private long stealsAtLastLook = NO_SUSPICION;

    FifoPool(int parallelism, ForkJoinWorkerThreadFactory workers) {
        super(parallelism, workers, /* handler= */ null, /* asyncMode= */ true);
    }

    /** Adds a task, or returns false. A task that was added will run. */
    boolean trySubmit(ForkJoinTask<?> task) {
        entrance.readLock().lock();
        try {
            if (refusing) {
                return false;
            }
            execute(task);
            return true;
        } catch (RejectedExecutionException full) {
            return false;
        } finally {
            entrance.readLock().unlock();
        }
    }

    /** Makes {@link #trySubmit} fail from now on. Call {@link #shutdown} only later, once no task is waiting. */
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

    @Nullable
    ForkJoinTask<?> takeSubmission() {
        return pollSubmission();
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

    /** The pool wakes a worker only for a task that enters an empty queue, so empty the submissions first. */
    private void wakeAWorker() {
        List<ForkJoinTask<?>> submissions = new ArrayList<>();
        for (ForkJoinTask<?> task = pollSubmission(); task != null; task = pollSubmission()) {
            submissions.add(task);
        }
        execute(() -> {});
        submissions.forEach(this::execute);
    }
}
