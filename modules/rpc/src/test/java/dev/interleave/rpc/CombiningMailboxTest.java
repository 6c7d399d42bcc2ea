package dev.interleave.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.queue.MpscLinkedQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class CombiningMailboxTest {
    private final Queue<Runnable> later = new ArrayDeque<>();
    private final List<Integer> handled = new ArrayList<>();
    private Consumer<Integer> onMessage = message -> {};
    private final CombiningMailbox<Integer> mailbox = new CombiningMailbox<>(
            new MpscLinkedQueue<>(),
            message -> {
                handled.add(message);
                onMessage.accept(message);
            },
            later::add,
            new LongAdder());

    @Test
    void aSenderThatFindsItBusyLeavesItsMessageAndGoesOn() {
        List<Integer> handledWhenTheOtherWentOn = new ArrayList<>();
        onMessage = message -> {
            if (message == 1) {
                CompletableFuture.runAsync(() -> mailbox.send(2)).join();
                handledWhenTheOtherWentOn.addAll(handled);
            }
        };

        mailbox.send(1);

        assertThat(handledWhenTheOtherWentOn).containsExactly(1);
        assertThat(handled).containsExactly(1, 2);
    }

    @Test
    void aSenderGetsBackToItsOwnWorkHoweverManyMessagesFollow() {
        onMessage = message -> {
            if (message < 250) {
                mailbox.send(message + 1);
            }
        };

        mailbox.send(1);
        assertThat(handled).hasSize(100);

        while (!later.isEmpty()) {
            later.remove().run();
        }
        assertThat(handled).hasSize(250).isSorted();
    }

    @Test
    void racingSendersNeverOverlapAndStrandNothing() {
        Lincheck.runConcurrentTest(500, () -> {
            AtomicInteger sum = new AtomicInteger();
            // A read and then a write, so that two threads inside would lose an update.
            CombiningMailbox<Integer> shared = new CombiningMailbox<>(
                    new MpscLinkedQueue<>(), amount -> sum.set(sum.get() + amount), Runnable::run, new LongAdder());
            Thread other = new Thread(() -> shared.send(1));
            other.start();
            shared.send(10);
            try {
                other.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            if (sum.get() != 11) {
                throw new IllegalStateException("the messages added up to " + sum.get());
            }
        });
    }
}
