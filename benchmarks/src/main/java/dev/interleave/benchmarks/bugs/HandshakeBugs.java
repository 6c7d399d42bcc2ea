package dev.interleave.benchmarks.bugs;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Bugs in protocols on a few shared words. Each method is a whole program. */
final class HandshakeBugs {
    private final AtomicInteger messages = new AtomicInteger();
    private final AtomicBoolean scheduled = new AtomicBoolean();

    // Atomics, because on JDK 25 Lincheck does not find the torn read with volatile fields.
    private final AtomicInteger sequence = new AtomicInteger();
    private final AtomicInteger x = new AtomicInteger();
    private final AtomicInteger y = new AtomicInteger();

    private volatile boolean torn;

    /** A mailbox that becomes idle with no second look at its queue. */
    void lostWakeUp() {
        Runnable tell = () -> {
            messages.incrementAndGet();
            if (scheduled.compareAndSet(false, true)) {
                while (messages.get() > 0) {
                    messages.decrementAndGet();
                }
                scheduled.set(false);
            }
        };
        Race.run(tell, tell);
        Race.require(messages.get() == 0);
    }

    /** A seqlock whose reader accepts an odd sequence number. */
    void tornRead() {
        Race.run(
                () -> {
                    sequence.set(1);
                    x.set(1);
                    y.set(1);
                    sequence.set(2);
                },
                () -> {
                    int before = sequence.get();
                    boolean differ = x.get() != y.get();
                    torn = differ && sequence.get() == before;
                });
        Race.require(!torn);
    }
}
