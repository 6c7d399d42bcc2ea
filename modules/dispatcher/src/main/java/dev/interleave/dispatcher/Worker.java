package dev.interleave.dispatcher;

import dev.interleave.queue.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A worker thread of a {@link WorkStealingPool}. It runs the task in its slot, or else one from its own queue, or else
 * a submission. With none of those it steals, and if there is nothing to steal it parks.
 *
 * @param <T> the type of the tasks
 */
abstract class Worker<T> extends Thread implements TurnOrder.Pool<T> {
    private static final int FIRST_RING_SLOTS = 128;

    /** The length of {@link #runSomeTurns}, in steps of {@link #phase}. */
    static final long PERIOD = 1 << 17;

    /** The time between two searches while tasks are left with their worker. Linux adds 50 microseconds. */
    private static final long NAP_NANOS = 20_000;

    private static final VarHandle PHASE = Handles.field(MethodHandles.lookup(), Worker.class, "phase", long.class);

    final WorkStealingPool<T> pool;
    final TurnOrder<T> order = new TurnOrder<>(this);
    final RunQueue<T> queue;

    private final IdleWorkers.Sleeper sleeper = new IdleWorkers.Sleeper(this);

    /** How long this worker sleeps before it ends. Set before it starts. */
    long keepAliveNanos = IdleWorkers.FOR_EVER;

    /** Counts the starts and the ends of turns, so it is odd during a turn. */
    private long phase;

    /** The task that came from the slot at the end of the last period. */
    private @Nullable T carriedOver;

    /** Only the watchdog uses it. */
    private long phaseAtLastLook;

    /** Where the next search begins, so that thieves do not all go to the same victim. */
    private int nextVictim;

    /** Where the next look at the submissions begins, so that a busy stripe cannot starve another. */
    private int nextStripe;

    /** Whether the last search left tasks with their worker. */
    private boolean leftTasks;

    /** Set by the watchdog, to end this worker after its next turn. The watchdog then takes over its tasks. */
    volatile boolean dismissed;

    private volatile boolean ended;

    Worker(WorkStealingPool<T> pool) {
        this(pool, FIRST_RING_SLOTS);
    }

    Worker(WorkStealingPool<T> pool, int firstRingSlots) {
        this.pool = pool;
        this.queue = new RunQueue<>(firstRingSlots);
    }

    /** Runs one turn of a task. If it throws, this worker ends and the watchdog replaces it. */
    abstract void runTurn(T task);

    /** Tells the watchdog whether this thread is waiting for something, as opposed to computing. */
    abstract boolean isWaiting();

    /** Tells whether the victim's tasks are better left with it for now. */
    boolean leavesAlone(Worker<T> victim) {
        return false;
    }

    /** Hears of a steal, of which {@code task} is the oldest task. */
    void stole(T task, Worker<T> victim) {}

    @Override
    public void run() {
        try {
            while (runSomeTurns()) {}
        } finally {
            ended = true;
            pool.watchdog.wake();
        }
    }

    /**
     * Runs one period of turns, and returns false if this worker should end.
     *
     * <p>It returns now and then so that it picks up newly compiled code. Once another worker has deoptimized a method,
     * HotSpot stops updating the calls in the old code. An endless loop there could call the interpreter for ever.
     */
    private boolean runSomeTurns() {
        T task = carriedOver;
        carriedOver = null;
        do {
            if (task == null) {
                task = findTask();
                if (task == null) {
                    return false;
                }
            }
            PHASE.setOpaque(this, phase + 1);
            runTurn(task);
            PHASE.setOpaque(this, phase + 1);
            if (dismissed) {
                return false;
            }
            // A worker also trims its queue before it sleeps, but it may never sleep.
            if (phase % PERIOD == 0 && queue.isEmpty()) {
                queue.trim();
            }
            task = order.next();
        } while (phase % PERIOD != 0);
        carriedOver = task;
        return true;
    }

    /** Returns null if this worker should end. */
    private @Nullable T findTask() {
        T task = queue.poll();
        if (task == null) {
            task = pollSubmission();
        }
        return task != null ? task : searchOrPark();
    }

    private @Nullable T searchOrPark() {
        pool.idle.startSearching();
        do {
            T task = search();
            while (task == null && leftTasks && pool.lookout.compareAndSet(false, true)) {
                // We still count as searching, so the busy worker wakes nobody, and we must look again by ourselves.
                nap();
                pool.lookout.set(false);
                task = search();
            }
            if (task != null) {
                pool.idle.stopSearching();
                return task;
            }
            queue.trim();
        } while (park());
        return null;
    }

    private @Nullable T search() {
        leftTasks = false;
        List<Worker<T>> workers = pool.workers();
        for (int tries = workers.size(); tries > 0; tries--) {
            nextVictim = (nextVictim + 1) % workers.size();
            Worker<T> victim = workers.get(nextVictim);
            if (victim == this) {
                continue;
            }
            // A dismissed worker ends after its next turn, so it must get one.
            if (!dismissed && leavesAlone(victim)) {
                leftTasks = true;
                continue;
            }
            T task = queue.stealFrom(victim.queue);
            if (task != null) {
                stole(task, victim);
                return task;
            }
        }
        return pollSubmission();
    }

    private static void nap() {
        // An interrupt left set would end it at once.
        Thread.interrupted();
        LockSupport.parkNanos(NAP_NANOS);
    }

    /** Returns false if this worker should end. */
    boolean park() {
        return pool.idle.park(sleeper, keepAliveNanos);
    }

    // The pool, as TurnOrder sees it.

    @Override
    public final void push(T task) {
        queue.push(task);
        pool.idle.signal();
    }

    @Override
    public final boolean hasLocalTasks() {
        return !queue.isEmpty();
    }

    @Override
    public final @Nullable T pollSubmission() {
        T task = pool.submissions.poll(nextStripe);
        if (task != null) {
            nextStripe++;
        }
        return task;
    }

    @Override
    public final void watchSlot() {
        pool.watchdog.wake();
    }

    // What other threads ask.

    /** For the watchdog: tells whether this worker is waiting, inside the turn that it was in at the last call. */
    final boolean isBlocked() {
        long now = (long) PHASE.getOpaque(this);
        boolean inTheSameTurn = now % 2 == 1 && now == phaseAtLastLook;
        phaseAtLastLook = now;
        return inTheSameTurn && isWaiting();
    }

    /** Returns how many turns have ended. */
    final long turns() {
        return (long) PHASE.getOpaque(this) / 2;
    }

    final boolean isSpare() {
        return keepAliveNanos != IdleWorkers.FOR_EVER;
    }

    final boolean hasEnded() {
        return ended;
    }
}
