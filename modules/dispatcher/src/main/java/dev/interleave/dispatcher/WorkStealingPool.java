package dev.interleave.dispatcher;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A work-stealing thread pool. Each {@link Worker} has a {@link RunQueue} and a {@link TurnOrder}. This class holds
 * what they share: the {@link Submissions} from outside, the {@link IdleWorkers}, and the {@link StarvationWatchdog}.
 *
 * <p>Every task that it accepts before {@link #close} runs exactly once. While a task waits in a queue, every worker is
 * busy or one is searching.
 *
 * @param <T> the type of the tasks
 */
final class WorkStealingPool<T> implements IdleWorkers.Pool {
    final IdleWorkers idle = new IdleWorkers(this);
    final StarvationWatchdog<T> watchdog = new StarvationWatchdog<>(this);
    final int parallelism;
    final SpareLimits spares;

    /** Whether a searching worker naps while it keeps an eye on tasks that it has left alone. One is enough. */
    final AtomicBoolean lookout = new AtomicBoolean();

    final Submissions<T> submissions;
    private final Function<WorkStealingPool<T>, Worker<T>> newWorker;
    private final Consumer<T> reject;

    /** Copied on each change. Only the watchdog changes it. */
    private volatile List<Worker<T>> workers = List.of();

    private volatile boolean closed;

    /** Set when the last worker has ended. */
    private volatile boolean terminated;

    /**
     * Creates a pool with no threads yet. Give the watchdog one, and it starts the workers when the first task comes.
     *
     * @param reject receives a task that raced the close, and was accepted too late to run
     */
    WorkStealingPool(
            int parallelism,
            SpareLimits spares,
            Function<WorkStealingPool<T>, Worker<T>> newWorker,
            Consumer<T> reject) {
        this.parallelism = parallelism;
        this.spares = spares;
        this.submissions = new Submissions<>(parallelism);
        this.newWorker = newWorker;
        this.reject = reject;
    }

    /** Accepts a task from any thread, or returns false if the pool is closed. */
    boolean submit(T task) {
        if (closed) {
            return false;
        }
        enqueue(task);
        // The whole shutdown may have happened since we looked. We write the queue and then read the flag, and
        // tryTerminate does the reverse, so one of us finds the task. That saves every submission a lock.
        if (terminated) {
            rejectSubmissions();
        }
        return true;
    }

    /** Refuses further submissions. The threads end once they have run out of tasks. */
    void close() {
        closed = true;
        idle.close();
        watchdog.wake();
    }

    boolean isClosed() {
        return closed;
    }

    /** Tells whether every task that was accepted before this call has been run. */
    boolean isIdle() {
        // In this order: a task that has left the submissions is with a worker, and keeps that worker awake.
        return watchdog.betweenLooks(() -> submissions.isEmpty() && workers.size() == idle.sleeping());
    }

    @Override
    public boolean hasQueuedTasks() {
        List<Worker<T>> all = workers;
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).hasLocalTasks()) {
                return true;
            }
        }
        return !submissions.isEmpty();
    }

    @Override
    public void allWorkersAreBusy() {
        watchdog.wake();
    }

    List<Worker<T>> workers() {
        return workers;
    }

    /** Adds a task to the submissions, whether or not the pool is closed. */
    void enqueue(T task) {
        submissions.offer(task, (int) Thread.currentThread().getId());
        idle.signal();
    }

    /** Starts workers until the pool has its parallelism besides this many that cannot work, or has all its spares. */
    void replaceWorkers(int unavailable) {
        while (workers.size() - unavailable < parallelism && workers.size() - parallelism < spares.max()) {
            Worker<T> worker = newWorker.apply(this);
            if (workers.stream().filter(other -> !other.isSpare()).count() == parallelism) {
                worker.keepAliveNanos = spares.keepAlive().toNanos();
            }
            // In the list before it starts, so that its queue is never hidden from the others.
            changeWorkers(list -> list.add(worker));
            try {
                worker.start();
            } catch (OutOfMemoryError noThread) {
                remove(worker);
                throw noThread;
            }
        }
    }

    void remove(Worker<T> worker) {
        changeWorkers(list -> list.remove(worker));
    }

    private void changeWorkers(Consumer<List<Worker<T>>> change) {
        List<Worker<T>> copy = new ArrayList<>(workers);
        change.accept(copy);
        workers = List.copyOf(copy);
    }

    /** For the watchdog: ends the pool and returns true, if it is closed and has neither a worker nor a task left. */
    boolean tryTerminate() {
        if (!(closed && workers.isEmpty() && submissions.isEmpty())) {
            return false;
        }
        terminated = true;
        rejectSubmissions();
        return true;
    }

    private void rejectSubmissions() {
        for (T task = submissions.poll(0); task != null; task = submissions.poll(0)) {
            reject.accept(task);
        }
    }
}
