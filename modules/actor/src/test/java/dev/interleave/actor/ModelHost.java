package dev.interleave.actor;

import dev.interleave.mailbox.Scheduler;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * A system for the model checker, which runs real actors. Whoever wins a mailbox runs its turn, so the threads of a
 * test are the workers. Each timer is a thread that fires once, at any time.
 */
final class ModelHost implements ActorHost, Timers {
    final RecordingListener listener = new RecordingListener();
    final ActorRegistry registry = new ActorRegistry(this);

    private final ShutdownBarrier<String> barrier = new ShutdownBarrier<>();
    private final Queue<Thread> timers = new ConcurrentLinkedQueue<>();

    <M> ActorCell<M> spawn(ActorOptions options, Supplier<? extends Actor<M>> factory) {
        return start(options, factory, null);
    }

    @Override
    public <M> ActorRef<M> spawnChild(
            ActorOptions options, Supplier<? extends Actor<M>> factory, InstanceScope parent) {
        return start(options, factory, parent);
    }

    private <M> ActorCell<M> start(ActorOptions options, Supplier<? extends Actor<M>> factory, InstanceScope parent) {
        ActorCell<M> actor = new LocalActorRef<>(options, factory, registry);
        if (actor.register(parent)) {
            actor.start();
        }
        return actor;
    }

    void awaitTimers() throws InterruptedException {
        for (Thread timer = timers.poll(); timer != null; timer = timers.poll()) {
            timer.join();
        }
    }

    @Override
    public Cancellable after(Duration delay, Runnable action) {
        AtomicBoolean cancelled = new AtomicBoolean();
        Thread timer = new Thread(
                () -> {
                    if (!cancelled.getOpaque()) {
                        action.run();
                    }
                },
                "timer");
        timers.add(timer);
        timer.start();
        return () -> cancelled.setOpaque(true);
    }

    @Override
    public Cancellable every(Duration pause, Runnable action) {
        return after(pause, action);
    }

    @Override
    public Scheduler newScheduler(ActorOptions options) {
        return mailbox -> {
            mailbox.runTurn();
            return true;
        };
    }

    @Override
    public ActorListener listener() {
        return listener;
    }

    @Override
    public Timers timers() {
        return this;
    }

    @Override
    public ShutdownBarrier<String> shutdownBarrier() {
        return barrier;
    }

    @Override
    public ActorSystem system() {
        throw new UnsupportedOperationException("a model has no ActorSystem");
    }
}
