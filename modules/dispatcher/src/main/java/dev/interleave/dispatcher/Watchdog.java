package dev.interleave.dispatcher;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Sees to it that no task waits behind a long turn while a worker is free: neither in a worker's slot, where no other
 * can steal it, nor in a queue that the pool has overlooked. It ticks only while some task waits, and from
 * {@link #close} until the last turn has ended.
 *
 * @param <T> the type of the tasks
 */
final class Watchdog<T> implements Runnable {
    /** The time between two looks. It takes two to find a task stranded. */
    static final long TICK_NANOS = 500_000;

    /** The pool, as the watchdog sees it. */
    interface Pool<T> {
        /** Takes a task that was rescued from a slot. */
        void resubmit(T task);

        /** Tells whether any queue holds a task. */
        boolean hasWaitingTasks();

        /** Called once in each tick. */
        void wakeAWorkerIfStalled();

        /** Called after {@code close}, until it returns true. Nothing is resubmitted after that. */
        boolean shutDownIfIdle();
    }

    private final List<TurnOrder<T>> workers = new CopyOnWriteArrayList<>();
    private final Sleeper sleeper = new Sleeper();
    private final Pool<T> pool;
    private volatile boolean closed;

    Watchdog(Pool<T> pool) {
        this.pool = pool;
    }

    void add(TurnOrder<T> worker) {
        workers.add(worker);
    }

    void wake() {
        sleeper.wake();
    }

    void close() {
        closed = true;
        sleeper.wake();
    }

    @Override
    public void run() {
        while (!(closed && pool.shutDownIfIdle())) {
            sleeper.sleepUnless(this::hasWork);
            rescueStrandedTasks();
            pauseForATick();
        }
    }

    /** Tests a condition on the pool while no task is in the watchdog's hands. */
    synchronized boolean betweenRescues(BooleanSupplier condition) {
        return condition.getAsBoolean();
    }

    private synchronized void rescueStrandedTasks() {
        for (TurnOrder<T> worker : workers) {
            T stranded = worker.rescue();
            if (stranded != null) {
                pool.resubmit(stranded);
            }
        }
        pool.wakeAWorkerIfStalled();
    }

    /** A wake-up that came as we chose to stay awake ends one park at once. Busy workers send one nearly every time. */
    private static void pauseForATick() {
        long end = System.nanoTime() + TICK_NANOS;
        for (long left = TICK_NANOS; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
            // A shutdown interrupts us with the workers, and a flag left set would turn this pause into a spin.
            Thread.interrupted();
        }
    }

    private boolean hasWork() {
        return closed || workers.stream().anyMatch(TurnOrder::hasTaskInSlot) || pool.hasWaitingTasks();
    }
}
