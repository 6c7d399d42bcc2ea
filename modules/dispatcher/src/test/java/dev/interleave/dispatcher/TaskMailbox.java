package dev.interleave.dispatcher;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.mailbox.TurnLimits;
import dev.interleave.queue.MpscLinkedQueue;
import dev.interleave.queue.Schedules.Task;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;

/** A mailbox whose messages are the code to run. */
@SuppressWarnings("serial")
final class TaskMailbox extends Mailbox<Task> {
    final AtomicInteger deadLetters = new AtomicInteger();
    final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final TurnLimits limits;

    TaskMailbox(Dispatcher dispatcher) {
        this(dispatcher, 5);
    }

    TaskMailbox(Dispatcher dispatcher, int throughput) {
        super(new MpscLinkedQueue<>(), dispatcher.newScheduler());
        this.limits = TurnLimits.throughput(throughput);
    }

    static ForkJoinTask<?> nextInThisWorkersQueue() {
        return peekNextLocalTask();
    }

    /** Sends itself one message after another, until it is stopped. */
    void spin() {
        send(this::spin);
    }

    /** Returns the thread on which the next message is handled. */
    CompletableFuture<Thread> ping() {
        CompletableFuture<Thread> answer = new CompletableFuture<>();
        send(() -> answer.complete(Thread.currentThread()));
        return answer;
    }

    @Override
    protected TurnLimits limits() {
        return limits;
    }

    @Override
    protected void handle(Task task) {
        try {
            task.run();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected void deadLetter(Task task) {
        deadLetters.incrementAndGet();
    }

    @Override
    protected void failed(Throwable cause) {
        failure.complete(cause);
    }
}
