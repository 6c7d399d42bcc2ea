package dev.interleave.rpc;

import dev.interleave.queue.MessageQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * The way into the logic in the combining mode: a sender that finds the logic busy spins for a moment before it sends.
 * It then mostly runs its own batch, whose calls are in its cache. Leaving the batch to another thread would move every
 * call to that core and back, and cost a wake-up for the replies.
 */
final class CombiningInbox<M> implements Consumer<M> {
    /** About as long as a quick service takes for a few hundred calls. */
    private static final long SPIN_NANOS = 10_000;

    private final CombiningMailbox<M> mailbox;

    /** Only a hint: the mailbox decides who runs. */
    private volatile boolean busy;

    /** The parameters are those of {@link CombiningMailbox}. */
    CombiningInbox(MessageQueue<M> queue, Consumer<M> handler, Executor later, LongAdder turns) {
        Consumer<M> whileBusy = message -> {
            busy = true;
            try {
                handler.accept(message);
            } finally {
                busy = false;
            }
        };
        mailbox = new CombiningMailbox<>(queue, whileBusy, later, turns);
    }

    @Override
    public void accept(M message) {
        if (busy) {
            long start = System.nanoTime();
            while (busy && System.nanoTime() - start < SPIN_NANOS) {
                Thread.onSpinWait();
            }
        }
        mailbox.send(message);
    }
}
