package dev.interleave.queue;

/** How to wait for another thread that is only a few instructions from done. */
public final class Backoff {
    private static final int SPINS = 64;

    private Backoff() {}

    /**
     * Pauses once. The first attempts spin. If the other thread is still not done, it has probably lost its core, so
     * later attempts offer it ours.
     */
    public static void pause(int attempt) {
        if (attempt < SPINS) {
            Thread.onSpinWait();
        } else {
            yieldCore();
        }
    }

    /** Keeps the core for a while and touches no shared memory. Parking would take ten times as long. */
    static void spin(int micros) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < micros * 1_000L) {
            Thread.onSpinWait();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only a hint: the caller's loop is right without it.
    private static void yieldCore() {
        Thread.yield();
    }
}
