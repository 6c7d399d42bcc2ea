package dev.interleave.dispatcher;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.mailbox.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * Runs mailboxes on a {@code ForkJoinPool} in first-in, first-out mode. Each worker has a queue of its own, so a send
 * between actors takes no lock, and an idle worker steals. {@link TurnOrder} adds the fairness that the pool lacks.
 */
final class ForkJoinDispatcher extends Dispatcher {
    private final FifoPool pool;
    private final Scheduler scheduler = new WorkerFirstScheduler();
    private final Watchdog<Mailbox<?>> watchdog = new Watchdog<>(new WatchedPool());

    // The pool retires idle workers and starts new ones. Both fields are guarded by counters.
    private final List<TurnCounter> counters = new ArrayList<>();
    private DispatcherStats ofRetiredWorkers = new DispatcherStats(0, 0);

    ForkJoinDispatcher(String name, int parallelism) {
        super(name);
        pool = new FifoPool(parallelism, owner -> threads.adoptWorker(new Worker(owner)));
        threads.adopt(new Thread(watchdog), "watchdog").start();
    }

    @Override
    public Scheduler newScheduler() {
        return scheduler;
    }

    @Override
    public DispatcherStats stats() {
        synchronized (counters) {
            return counters.stream().map(TurnCounter::read).reduce(ofRetiredWorkers, DispatcherStats::plus);
        }
    }

    @Override
    boolean isIdle() {
        return watchdog.betweenRescues(pool::isIdle);
    }

    @Override
    void refuseTurns() {
        pool.refuseSubmissions();
        watchdog.close();
    }

    private boolean submitFromOutside(Mailbox<?> mailbox) {
        boolean accepted = pool.trySubmit(mailbox);
        watchQueues();
        return accepted;
    }

    /** Call this after adding a task to one of the pool's queues. A lone worker overlooks none. */
    private void watchQueues() {
        if (pool.getParallelism() > 1) {
            watchdog.wake();
        }
    }

    private @Nullable Worker currentWorker() {
        return Thread.currentThread() instanceof Worker worker && worker.getPool() == pool ? worker : null;
    }

    private final class WorkerFirstScheduler implements Scheduler {
        @Override
        public boolean schedule(Mailbox<?> mailbox) {
            TurnEvents.requested(mailbox);
            Worker worker = currentWorker();
            if (worker == null || pool.isRefusing()) {
                return submitFromOutside(mailbox);
            }
            worker.order.add(mailbox);
            return true;
        }

        @Override
        public boolean reschedule(Mailbox<?> mailbox) {
            Worker worker = currentWorker();
            if (worker == null || pool.isRefusing()) {
                return schedule(mailbox);
            }
            TurnEvents.requested(mailbox);
            worker.order.addLast(mailbox);
            return true;
        }

        @Override
        public void run(Mailbox<?> first) {
            Worker worker = currentWorker();
            if (worker == null) {
                // A thread that waits for some task of this pool may help with others meanwhile.
                first.runTurn();
                return;
            }
            for (Mailbox<?> mailbox = first; mailbox != null; mailbox = worker.order.next()) {
                worker.counter.takeTurn(mailbox);
            }
        }
    }

    private final class Worker extends ForkJoinWorkerThread implements TurnOrder.Pool<Mailbox<?>> {
        final TurnOrder<Mailbox<?>> order = new TurnOrder<>(this);
        final TurnCounter counter = new TurnCounter();

        Worker(ForkJoinPool owner) {
            super(owner);
        }

        @Override
        public void push(Mailbox<?> mailbox) {
            var unused = mailbox.fork();
            watchQueues();
        }

        @Override
        public boolean hasLocalTasks() {
            return ForkJoinTask.getQueuedTaskCount() > 0;
        }

        @Override
        public @Nullable Mailbox<?> pollSubmission() {
            ForkJoinTask<?> task = pool.takeSubmission();
            if (task == null || task instanceof Mailbox) {
                return (Mailbox<?>) task;
            }
            var unused = task.fork();
            return null;
        }

        @Override
        public void watchSlot() {
            watchdog.wake();
        }

        @Override
        protected void onStart() {
            watchdog.add(order);
            synchronized (counters) {
                counters.add(counter);
            }
        }

        @Override
        protected void onTermination(@Nullable Throwable exception) {
            watchdog.remove(order);
            synchronized (counters) {
                counters.remove(counter);
                ofRetiredWorkers = ofRetiredWorkers.plus(counter.read());
            }
        }
    }

    private final class WatchedPool implements Watchdog.Pool<Mailbox<?>> {
        @Override
        public void resubmit(Mailbox<?> rescued) {
            if (!pool.trySubmit(rescued)) {
                rescued.stop();
                rescued.runTurn();
            }
        }

        @Override
        public boolean hasWaitingTasks() {
            return pool.hasWaitingTasks();
        }

        @Override
        public void wakeAWorkerIfStalled() {
            pool.wakeAWorkerIfStalled();
        }

        @Override
        public void shutDown() {
            // Never shutdownNow: it cancels what the last turns have queued, and those messages would vanish.
            pool.shutdown();
        }
    }
}
