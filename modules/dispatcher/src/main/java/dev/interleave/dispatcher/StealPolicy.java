package dev.interleave.dispatcher;

/**
 * The steal policy for one worker's queue: it leaves a few tiny tasks with that worker. Actors that wake each other for one
 * message at a time run faster on one core than on two, since moving a mailbox to another core's cache takes longer
 * than its turn.
 */
final class StealPolicy {
    /** How long a thief watches its victim before it judges. */
    static final long WATCH_NANOS = 12_000;

    /** Tasks are tiny if this many go by in a watch: each then takes about as long as two cache misses. */
    static final int MANY_TASKS = 40;

    /**
     * With this many tasks in a watch, the thief cannot tell. They may be slow, or they may be tiny but have a cold cache,
     * because a steal has just moved their mailboxes to another core. Stealing again would keep the cache cold.
     */
    static final int SOME_TASKS = 2;

    /** So thieves leave such tasks alone for this many looks, while the cache warms up. */
    static final int WARM_UP_LOOKS = 4;

    /** If the tasks are still not tiny, thieves steal them. They allow another warm-up once in this many looks. */
    static final int LOOKS_A_CYCLE = 32;

    /** So a tiny task that is left waits for a few dozen microseconds at most. */
    static final int SHORT_QUEUE = 128;

    /** What one watch says of the victim's tasks. */
    enum Verdict {
        TINY,
        UNSURE,
        WORTH_STEALING
    }

    /** The unsure verdicts so far in this cycle. Racing thieves may lose an update, which only delays a steal. */
    private volatile int unsure;

    /** Watches the worker for a moment, if it has a short queue, and tells whether to leave that queue alone. */
    boolean leavesAlone(Worker<?> victim) {
        return hasShortQueue(victim) && leavesAloneAfter(watch(victim));
    }

    boolean leavesAloneAfter(Verdict verdict) {
        return switch (verdict) {
            case TINY -> {
                unsure = 0;
                yield true;
            }
            case UNSURE -> {
                int before = unsure;
                unsure = (before + 1) % LOOKS_A_CYCLE;
                yield before < WARM_UP_LOOKS;
            }
            case WORTH_STEALING -> false;
        };
    }

    private static boolean hasShortQueue(Worker<?> victim) {
        long taken = victim.queue.taken();
        long waiting = victim.queue.added() - taken;
        return waiting > 0 && waiting <= SHORT_QUEUE;
    }

    private static Verdict watch(Worker<?> victim) {
        long taken = victim.queue.taken();
        long turns = victim.turns();
        long start = System.nanoTime();
        long nanos;
        do {
            Thread.onSpinWait();
            nanos = System.nanoTime() - start;
        } while (nanos < WATCH_NANOS);
        return judge(victim.queue.taken() - taken, victim.turns() - turns, nanos);
    }

    /**
     * Judges the tasks that a worker took from its queue in some time. One that leads to many turns through the slot is
     * a conversation of its own, which another core can take over, however quick the turns are.
     */
    static Verdict judge(long tasks, long turns, long nanos) {
        long tasksInAWatch = tasks * WATCH_NANOS / nanos;
        if (tasksInAWatch < SOME_TASKS || turns >= tasks * TurnOrder.FAIRNESS_PERIOD / 2) {
            return Verdict.WORTH_STEALING;
        }
        return tasksInAWatch >= MANY_TASKS ? Verdict.TINY : Verdict.UNSURE;
    }
}
