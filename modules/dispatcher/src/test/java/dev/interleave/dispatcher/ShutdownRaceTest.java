package dev.interleave.dispatcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.queue.Backoff;
import dev.interleave.queue.MpscLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class ShutdownRaceTest {
    /** A {@code ForkJoinPool} may accept a task in the moment that it shuts down, and never run it. */
    @Test
    void aSendFromOutsideThatRacesTheShutdownIsHandledOrDeadLettered() throws InterruptedException {
        for (int round = 0; round < 3_000; round++) {
            Dispatcher dispatcher = Dispatcher.forkJoin("closing", 1);
            CountDownLatch fate = new CountDownLatch(1);
            Mailbox<String> mailbox = new Mailbox<>(new MpscLinkedQueue<>(), dispatcher.newScheduler()) {
                @Override
                protected void handle(String message) {
                    fate.countDown();
                }

                @Override
                protected void deadLetter(String message) {
                    fate.countDown();
                }
            };
            AtomicBoolean sending = new AtomicBoolean();
            Thread sender = new Thread(() -> {
                sending.set(true);
                mailbox.send("message");
            });
            sender.start();
            for (int attempt = 0; !sending.get(); attempt++) {
                Backoff.pause(attempt);
            }

            dispatcher.refuseTurns();

            sender.join();
            assertThat(fate.await(30, TimeUnit.SECONDS)).as("round %d", round).isTrue();
        }
    }
}
