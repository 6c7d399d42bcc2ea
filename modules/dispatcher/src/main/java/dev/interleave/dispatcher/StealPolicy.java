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
     * Tasks at this rate for a watch, or more, may be tiny ones whose mailboxes are still in the thief's cache, as after a steal. If
     * the thief always took those, each steal would bring about the next.
     */
    static final int SOME_TASKS = 2;

    /** For how many looks it leaves such tasks alone: long enough for the mailboxes to move back. */
    static final int PATIENT_LOOKS = 4;

    /** If they do not turn out tiny, it steals them for the rest of this many looks, and then tries again. */
    static final int LOOKS_A_CYCLE = 32;

    /** So a tiny task that is left waits for a few dozen microseconds at most. */
    static final int SHORT_QUEUE = 128;

    /** What one watch says of the victim's tasks. */
    enum Verdict {
        TINY,
        UNSURE,
        WORTH_STEALING
    }

    /** Unsure verdicts in this cycle, which a verdict of tiny restarts. Thieves may race, and lose a count. */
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
                yield before < PATIENT_LOOKS;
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
