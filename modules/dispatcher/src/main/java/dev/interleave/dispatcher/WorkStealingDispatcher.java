package dev.interleave.dispatcher;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.mailbox.Scheduler;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A work-stealing dispatcher, which runs mailboxes on our own {@link WorkStealingPool}. The mailbox itself waits in the
 * workers' slots and queues, so a send between two actors takes no lock, and its turn allocates nothing.
 */
final class WorkStealingDispatcher extends Dispatcher {
    private final WorkStealingPool<Mailbox<?>> pool;
    private final Scheduler scheduler = new WorkerFirstScheduler();

    // Both guarded by counters.
    private final Set<TurnCounter> counters = new HashSet<>();
    private DispatcherStats ofEndedWorkers = new DispatcherStats(0, 0);

    WorkStealingDispatcher(String name, int parallelism, SpareLimits spares) {
        super(name);
        pool = new WorkStealingPool<>(
                parallelism,
                spares,
                owner -> threads.adoptWorker(new MailboxWorker(owner)),
                WorkStealingDispatcher::stop);
        threads.adopt(new Thread(pool.watchdog), "watchdog").start();
    }

    @Override
    public Scheduler newScheduler() {
        return scheduler;
    }

    @Override
    public DispatcherStats stats() {
        synchronized (counters) {
            return counters.stream().map(TurnCounter::read).reduce(ofEndedWorkers, DispatcherStats::plus);
        }
    }

    @Override
    boolean isIdle() {
        return pool.isIdle();
    }

    @Override
    void refuseTurns() {
        pool.close();
    }

    /** Does for a mailbox that came too late what it would do itself if it had been refused. */
    private static void stop(Mailbox<?> mailbox) {
        mailbox.stop();
        mailbox.runTurn();
    }

    private final class WorkerFirstScheduler implements Scheduler {
        @Override
        public boolean schedule(Mailbox<?> mailbox) {
            TurnEvents.requested(mailbox);
            MailboxWorker worker = currentWorker();
            if (worker == null) {
                return pool.submit(mailbox);
            }
            worker.order.add(mailbox);
            return true;
        }

        @Override
        public boolean reschedule(Mailbox<?> mailbox) {
            MailboxWorker worker = currentWorker();
            if (worker == null) {
                return schedule(mailbox);
            }
            TurnEvents.requested(mailbox);
            worker.order.addLast(mailbox);
            return true;
        }

        /** Once the pool is closed, a worker is refused like any other thread, or busy mailboxes would never end. */
        private @Nullable MailboxWorker currentWorker() {
            return Thread.currentThread() instanceof MailboxWorker worker && worker.pool == pool && !pool.isClosed()
                    ? worker
                    : null;
        }
    }

    private final class MailboxWorker extends Worker<Mailbox<?>> {
        private final TurnCounter counter = new TurnCounter();
        private final StealPolicy policy = new StealPolicy();

        MailboxWorker(WorkStealingPool<Mailbox<?>> pool) {
            super(pool);
        }

        @Override
        public void run() {
            synchronized (counters) {
                counters.add(counter);
            }
            try {
                super.run();
            } finally {
                synchronized (counters) {
                    counters.remove(counter);
                    ofEndedWorkers = ofEndedWorkers.plus(counter.read());
                }
            }
        }

        @Override
        void runTurn(Mailbox<?> mailbox) {
            counter.takeTurn(mailbox);
        }

        /** To the JVM, a thread that waits for a socket or a file is runnable, but in native code. */
        @Override
        boolean isWaiting() {
            if (getState() != State.RUNNABLE) {
                return true;
            }
            ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(getId());
            return info != null && info.isInNative();
        }

        @Override
        boolean leavesAlone(Worker<Mailbox<?>> victim) {
            return ((MailboxWorker) victim).policy.leavesAlone(victim);
        }

        @Override
        void stole(Mailbox<?> mailbox, Worker<Mailbox<?>> victim) {
            WorkerEvents.stole(mailbox, victim);
        }

        @Override
        boolean park() {
            return WorkerEvents.recordsParks() ? WorkerEvents.recordPark(super::park) : super.park();
        }
    }
}
