package dev.interleave.dispatcher;

/**
 * The steal policy: it leaves a few tiny tasks with their worker. Actors that wake each other for one message at a time
 * run faster on one core than on two, since moving a mailbox to another core's cache takes longer than its turn.
 */
final class StealPolicy {
    /** How long a thief watches its victim before it judges. */
    static final long WATCH_NANOS = 12_000;

    /** Tasks are tiny if this many go by in a watch: each then takes about as long as two cache misses. */
    static final int MANY_TASKS = 40;

    /**
     * This many tasks in a watch may be tiny ones whose mailboxes are still in the thief's cache, as after a steal. The
     * thief then watches again. Otherwise each steal would bring about the next.
     */
    static final int SOME_TASKS = 8;

    /** Enough for a short queue's mailboxes to have moved back to the victim's cache. */
    static final int MAX_WATCHES = 4;

    /** So a task that is left waits for a few dozen microseconds at most. */
    static final int SHORT_QUEUE = 128;

    /** What one watch says of the victim's tasks. */
    enum Verdict {
        TINY,
        UNSURE,
        WORTH_STEALING
    }

    private StealPolicy() {}

    /** Watches a worker for a moment, if it has a short queue, and tells whether to leave that queue alone. */
    static boolean leavesAlone(Worker<?> victim) {
        for (int watches = 0; watches < MAX_WATCHES && hasShortQueue(victim); watches++) {
            Verdict verdict = watch(victim);
            if (verdict != Verdict.UNSURE) {
                return verdict == Verdict.TINY;
            }
        }
        return false;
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
