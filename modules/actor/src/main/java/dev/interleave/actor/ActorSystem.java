package dev.interleave.actor;

import dev.interleave.dispatcher.Dispatcher;
import dev.interleave.mailbox.Scheduler;
import dev.interleave.queue.Deadline;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A set of actors that share a dispatcher and end together. Close it before the program ends. */
public final class ActorSystem implements AutoCloseable {
    /** A power of two, and large enough that two threads seldom use the same registry. */
    private static final int REGISTRY_SHARDS = 64;

    final TimerThread timers;
    private final ActorListener listener;
    private final Dispatcher dispatcher;
    private final List<ActorRegistry> registries;
    private final ShutdownBarrier<Dispatcher> barrier = new ShutdownBarrier<>();

    private ActorSystem(Dispatcher dispatcher, ActorListener listener) {
        this.dispatcher = Objects.requireNonNull(dispatcher, "dispatcher");
        this.listener = new GuardedListener(Objects.requireNonNull(listener, "listener"));
        this.timers = new TimerThread(dispatcher.name());
        ActorHost host = new Host();
        this.registries = Stream.generate(() -> new ActorRegistry(host))
                .limit(REGISTRY_SHARDS)
                .toList();
    }

    /** Creates a system on a work-stealing dispatcher of this name, with one thread for each core. */
    public static ActorSystem create(String name) {
        return create(Dispatcher.workStealing(name, Runtime.getRuntime().availableProcessors()));
    }

    /** Creates a system that owns this dispatcher, and logs failures and dead letters. */
    public static ActorSystem create(Dispatcher dispatcher) {
        return create(dispatcher, ActorListener.logging());
    }

    /** Creates a system that owns this dispatcher, and tells the listener of failures and dead letters. */
    public static ActorSystem create(Dispatcher dispatcher, ActorListener listener) {
        return new ActorSystem(dispatcher, listener);
    }

    /** Starts an actor with the {@linkplain ActorOptions#defaults default options}. */
    public <M> ActorRef<M> spawn(Supplier<? extends Actor<M>> factory) {
        return spawn(ActorOptions.defaults(), factory);
    }

    /**
     * Starts an actor without a parent, which lives until it is stopped. The factory runs on the actor's dispatcher:
     * first before any message, and again at each restart.
     *
     * @throws IllegalStateException if the system has shut down
     */
    public <M> ActorRef<M> spawn(ActorOptions options, Supplier<? extends Actor<M>> factory) {
        return spawn(options, factory, null);
    }

    private <M> ActorRef<M> spawn(
            ActorOptions options, Supplier<? extends Actor<M>> factory, @Nullable InstanceScope parent) {
        Objects.requireNonNull(factory, "factory");
        ActorRegistry registry = registries.get(Thread.currentThread().hashCode() & (REGISTRY_SHARDS - 1));
        ActorCell<M> actor = new LocalActorRef<>(options, factory, registry);
        if (!actor.register(parent)) {
            throw new IllegalStateException("the actor system " + dispatcher.name() + " has shut down");
        }
        barrier.include(dispatcherFor(options));
        actor.start();
        return actor;
    }

    /** Returns the system's own dispatcher, whose counters tell what its actors have done. */
    public Dispatcher dispatcher() {
        return dispatcher;
    }

    /**
     * Lets the actors finish their queued messages, including those that they send each other meanwhile. Then, or at
     * the deadline, it stops them all and shuts down the system's dispatcher. It waits for the restart of an actor
     * that has messages, but not for timers or piped futures. It overruns the deadline by twice
     * {@link Dispatcher#GRACE} at most.
     *
     * @return true if all work was finished and all actors have stopped
     * @throws IllegalStateException if called from an actor of this system, which would wait for itself
     */
    public boolean shutdown(Duration deadline) {
        Deadline end = Deadline.after(deadline);
        boolean finished = awaitQueuedWork(end);

        registries.forEach(ActorRegistry::close);
        // Otherwise a parent could hear that its child has stopped, and fail in spawning another.
        actors().forEach(ActorCell::suspend);
        actors().forEach(ActorCell::stop);
        // Actor.stopped needs time even when the messages have used it all.
        Deadline stopDeadline = Deadline.after(end.remaining().plus(Dispatcher.GRACE));
        boolean stopped = stopDeadline.await(() -> registries.stream().allMatch(ActorRegistry::isEmpty));
        boolean threadsEnded = dispatcher.shutdown(stopDeadline.remaining());
        barrier.clear();
        timers.release();
        return finished && stopped && threadsEnded;
    }

    /** Calls {@link #shutdown} with {@link Dispatcher#DEFAULT_DEADLINE}. */
    @Override
    public void close() {
        shutdown(Dispatcher.DEFAULT_DEADLINE);
    }

    private boolean awaitQueuedWork(Deadline end) {
        barrier.raise();
        barrier.include(dispatcher);
        actors().forEach(actor -> barrier.include(dispatcherFor(actor.options)));
        return end.await(() -> barrier.isFinished(dispatchers -> Dispatcher.awaitIdle(dispatchers, end)));
    }

    private Stream<ActorCell<?>> actors() {
        return registries.stream().flatMap(registry -> registry.snapshot().stream());
    }

    private Dispatcher dispatcherFor(ActorOptions options) {
        return options.dispatcher == null ? dispatcher : options.dispatcher;
    }

    private final class Host implements ActorHost {
        @Override
        public ActorSystem system() {
            return ActorSystem.this;
        }

        @Override
        public ActorListener listener() {
            return listener;
        }

        @Override
        public Timers timers() {
            return timers;
        }

        @Override
        public ShutdownBarrier<?> shutdownBarrier() {
            return barrier;
        }

        @Override
        public Scheduler newScheduler(ActorOptions options) {
            return dispatcherFor(options).newScheduler();
        }

        @Override
        public <M> ActorRef<M> spawnChild(
                ActorOptions options, Supplier<? extends Actor<M>> factory, InstanceScope parent) {
            return spawn(options, factory, parent);
        }
    }
}
