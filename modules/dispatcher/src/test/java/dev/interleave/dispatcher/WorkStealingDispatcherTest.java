package dev.interleave.dispatcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.queue.MpscRingQueue;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkStealingDispatcherTest extends SpareThreadsContract {
    private static final SpareLimits NO_SPARES = new SpareLimits(0, Duration.ZERO, 0);

    @Override
    Dispatcher create(String name, int threads) {
        return Dispatcher.workStealing(name, threads);
    }

    @Override
    Dispatcher create(String name, int threads, SpareLimits spares) {
        return new WorkStealingDispatcher(name, threads, spares);
    }

    @Test
    void aHandlerThatWaitsForALatchHoldsUpNobody() {
        assertHoldsUpNobody(() -> new CountDownLatch(1).await());
    }

    @Test
    void aHandlerThatWaitsForAMonitorHoldsUpNobody() {
        Object monitor = new Object();
        synchronized (monitor) {
            assertHoldsUpNobody(() -> {
                synchronized (monitor) {
                    monitor.notifyAll();
                }
            });
        }
    }

    @Test
    void aHandlerThatWaitsForInputHoldsUpNobody() throws IOException {
        Pipe pipe = Pipe.open();
        try (Pipe.SourceChannel source = pipe.source()) {
            assertHoldsUpNobody(() -> source.read(ByteBuffer.allocate(1)));
        } finally {
            pipe.sink().close();
        }
    }

    @Test
    void theQueueOfABlockedWorkerRunsAlthoughNoWorkerIsFreeToSteal() {
        Dispatcher dispatcher = closeAfterTest(create("no-spares", 2, NO_SPARES));
        TaskMailbox blocker = new TaskMailbox(dispatcher);
        TaskMailbox spinner = new TaskMailbox(dispatcher);
        spinner.spin();

        blocker.send(() -> {
            spinner.ping().join();
            pingsFromHere(dispatcher, 5).forEach(CompletableFuture::join);
        });

        assertThat(blocker.ping()).succeedsWithin(TEST_TIMEOUT);
    }

    @Test
    void sparesThatAreKeptBusyEndOnceNobodyIsBlocked() throws InterruptedException {
        Dispatcher dispatcher = closeAfterTest(create("busy", 1, new SpareLimits(4, Duration.ofDays(1), 10)));
        List<TaskMailbox> mailboxes =
                Stream.generate(() -> new TaskMailbox(dispatcher)).limit(5).toList();
        CountDownLatch allBlocked = new CountDownLatch(mailboxes.size());
        mailboxes.forEach(mailbox -> mailbox.send(() -> {
            allBlocked.countDown();
            allBlocked.await();
            mailbox.spin();
        }));
        allBlocked.await();

        await().atMost(TEST_TIMEOUT).until(() -> workersNamed("busy") == 1);

        assertThat(mailboxes).allSatisfy(mailbox -> assertThat(mailbox.ping()).succeedsWithin(TEST_TIMEOUT));
    }

    @Test
    void aHandlerThatComputesIsNotTakenForBlocked() {
        CompletableFuture<Worker<?>> worker = new CompletableFuture<>();
        AtomicBoolean computing = new AtomicBoolean();
        new TaskMailbox(start(1)).send(() -> {
            // Outside the loop: until it is compiled, currentThread() is a native call, which counts as waiting.
            Worker<?> self = (Worker<?>) Thread.currentThread();
            worker.complete(self);
            while (!self.isInterrupted()) {
                computing.set(true);
            }
        });
        await().atMost(TEST_TIMEOUT).untilTrue(computing);

        assertThat(worker.join().isWaiting()).isFalse();
    }

    @Test
    void aWorkerThatDiesIsReplacedAndItsMailboxesRun() {
        Dispatcher dispatcher = start(1);
        CompletableFuture<List<CompletableFuture<Thread>>> pings = new CompletableFuture<>();
        @SuppressWarnings("serial")
        Mailbox<String> killer = new Mailbox<>(new MpscRingQueue<>(1), dispatcher.newScheduler()) {
            @Override
            protected void handle(String message) {
                Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {});
                pings.complete(pingsFromHere(dispatcher, 3));
                throw new IllegalStateException();
            }

            @Override
            protected void deadLetter(String message) {}

            @Override
            protected void failed(Throwable cause) {
                throw new IllegalStateException("against the contract");
            }
        };

        killer.send("die");

        assertThat(pings.join()).allSatisfy(ping -> assertThat(ping).succeedsWithin(TEST_TIMEOUT));
        assertThat(dispatcher.shutdown(TEST_TIMEOUT)).isTrue();
    }

    @Test
    void aConversationThroughTheSlotOutlastsSeveralPeriods() {
        Dispatcher dispatcher = closeAfterTest(create("periods", 1, NO_SPARES));
        List<TaskMailbox> pair = List.of(new TaskMailbox(dispatcher), new TaskMailbox(dispatcher));
        CompletableFuture<Boolean> done = new CompletableFuture<>();

        // A turn is two steps, so this is four periods.
        rally(pair, 2 * Worker.PERIOD, done);

        assertThat(done).succeedsWithin(Duration.ofSeconds(20));
    }

    private static void rally(List<TaskMailbox> pair, long turnsLeft, CompletableFuture<Boolean> done) {
        if (turnsLeft == 0) {
            done.complete(true);
        } else {
            pair.get((int) (turnsLeft % 2)).send(() -> rally(pair, turnsLeft - 1, done));
        }
    }

    @Test
    void aTurnAllocatesNothing() {
        // The bytes are counted for one thread, and a worker that loads a class could otherwise get a spare.
        Dispatcher dispatcher = closeAfterTest(create("alone", 1, NO_SPARES));
        int turns = 100_000;
        CompletableFuture<Long> allocated = new CompletableFuture<>();
        List<Mailbox<String>> ring = new ArrayList<>();
        long[] handledAndBytes = new long[2];
        for (int i = 0; i < 8; i++) {
            int next = (i + 1) % 8;
            @SuppressWarnings("serial")
            Mailbox<String> relay = new Mailbox<>(new MpscRingQueue<>(4), dispatcher.newScheduler()) {
                @Override
                protected void handle(String message) {
                    long handled = ++handledAndBytes[0];
                    if (handled == turns) {
                        handledAndBytes[1] = RunQueueTest.allocatedBytes();
                    } else if (handled == 2L * turns) {
                        allocated.complete(RunQueueTest.allocatedBytes() - handledAndBytes[1]);
                    }
                    ring.get(next).send(message);
                }

                @Override
                protected void deadLetter(String message) {}
            };
            ring.add(relay);
        }

        ring.subList(0, 3).forEach(relay -> relay.send("token"));

        // An object takes 16 bytes or more. The watchdog may move a mailbox now and then.
        assertThat(allocated.join()).isLessThan(turns);
    }

    @Test
    void anIdleWorkerLetsGoOfTheMailboxesThatItHasRun() {
        assertLetsGoOfWhatItRuns(start(1));
    }

    @Test
    void aWorkerThatNeverSleepsLetsGoOfThemToo() {
        Dispatcher dispatcher = start(1);
        new TaskMailbox(dispatcher).spin();

        assertLetsGoOfWhatItRuns(dispatcher);
    }

    private static void assertLetsGoOfWhatItRuns(Dispatcher dispatcher) {
        CompletableFuture<List<WeakReference<TaskMailbox>>> woken = new CompletableFuture<>();

        new TaskMailbox(dispatcher)
                .send(() -> woken.complete(Stream.generate(() -> new TaskMailbox(dispatcher))
                        .limit(300)
                        .peek(mailbox -> mailbox.send(() -> {}))
                        .map(WeakReference::new)
                        .toList()));

        await().atMost(TEST_TIMEOUT).until(() -> {
            System.gc();
            return woken.join().stream().allMatch(mailbox -> mailbox.get() == null);
        });
    }

    /** The only worker blocks, with one mailbox in its slot, two in its queue and one among the submissions. */
    private void assertHoldsUpNobody(TaskMailbox.Task block) {
        Dispatcher dispatcher = start(1);
        CompletableFuture<List<CompletableFuture<Thread>>> pings = new CompletableFuture<>();
        new TaskMailbox(dispatcher).send(() -> {
            pings.complete(pingsFromHere(dispatcher, 3));
            block.run();
        });

        assertThat(pings.join()).allSatisfy(ping -> assertThat(ping).succeedsWithin(TEST_TIMEOUT));
        assertThat(new TaskMailbox(dispatcher).ping()).succeedsWithin(TEST_TIMEOUT);
    }

    private static List<CompletableFuture<Thread>> pingsFromHere(Dispatcher dispatcher, int count) {
        return Stream.generate(() -> new TaskMailbox(dispatcher).ping())
                .limit(count)
                .toList();
    }
}
