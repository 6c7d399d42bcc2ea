package dev.interleave.actor;

import dev.interleave.mailbox.Mailbox;
import dev.interleave.mailbox.TurnLimits;
import dev.interleave.queue.Handles;
import dev.interleave.queue.MessageQueue;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The runtime of one actor: a mailbox whose turns start the actor's instance, give it its messages, and stop it. Each
 * entry of the mailbox is a message or an {@link Envelope}. {@link LocalActorRef} adds the calls that users make.
 */
@SuppressWarnings("serial") // As in Mailbox.
abstract sealed class ActorCell<M> extends Mailbox<Object> implements ActorRef<M>, ActorContext<M>
        permits LocalActorRef {
    private static final VarHandle LIFECYCLE =
            Handles.field(MethodHandles.lookup(), ActorCell.class, "lifecycle", LifecycleState.class);

    final ActorOptions options;
    private final ActorRegistry registry;

    /** Set once, before anything can start or stop this actor. */
    int indexInRegistry = ActorRegistry.NOT_REGISTERED;

    /** Null in the pause of a restart, and from {@link Actor#stopped} on. Only turns touch it. */
    private @Nullable Actor<M> instance;

    private volatile @Nullable LifecycleState lifecycle;

    ActorCell(
            ActorOptions options,
            Supplier<? extends Actor<M>> factory,
            ActorRegistry registry,
            MessageQueue<Object> queue) {
        super(queue, registry.host.newScheduler(options));
        this.options = options;
        this.instance = new UnstartedActor<>(factory);
        this.registry = registry;
        if (queue instanceof MessageDeque deque) {
            lifecycle = new LifecycleState(deque, factory);
        }
    }

    /** Joins the parent and the registry. If the system has shut down, it stops and returns false. */
    boolean register(@Nullable InstanceScope parent) {
        // The parent first: once we are in the registry, a shutdown may stop us.
        if (parent != null) {
            LifecycleState own = Objects.requireNonNullElseGet(lifecycle, LifecycleState::new);
            own.leaveParent = parent.addChild(this::stop);
            // Plain, since no other thread knows this actor yet.
            LIFECYCLE.set(this, own);
        }
        boolean accepted = registry.add(this);
        if (!accepted) {
            stop();
        }
        return accepted;
    }

    /** Asks for a first turn, so that the actor starts without waiting for a message. */
    void start() {
        wake();
    }

    ActorHost host() {
        return registry.host;
    }

    /** Tells whether there is an instance. There is none in the pause of a restart, or from {@link Actor#stopped} on. */
    boolean isRunning() {
        return instance != null;
    }

    Cancellable whenTerminated(Consumer<Termination> watcher) {
        return lifecycle().whenTerminated(failure -> watcher.accept(new Termination(this, failure)));
    }

    @Override
    public String toString() {
        return options.name + "@" + Integer.toHexString(hashCode());
    }

    // The hooks that Mailbox calls.

    @Override
    protected TurnLimits limits() {
        return options.limits;
    }

    @Override
    protected boolean allowsHandOff() {
        return options.allowsHandOff;
    }

    @Override
    protected void beginTurn() {
        startUnlessStarted();
    }

    @Override
    protected void handle(Object entry) {
        if (entry instanceof Envelope envelope) {
            handleEnvelope(envelope);
            return;
        }
        try {
            receive(entry);
        } catch (Exception cause) {
            recoverFrom(cause, null);
        }
    }

    private void handleEnvelope(Envelope envelope) {
        Stash stash = stashIfAny();
        if (stash != null) {
            stash.opened = envelope;
        }
        try {
            Object message = envelope.open();
            if (message != null) {
                receive(message);
            }
        } catch (Exception cause) {
            recoverFrom(cause, envelope);
        }
        if (stash != null) {
            stash.opened = null;
        }
    }

    @SuppressWarnings("unchecked") // Each way into the mailbox takes only an M.
    private void receive(Object message) throws Exception {
        Objects.requireNonNull(instance).receive(this, (M) message);
    }

    @Override
    protected void deadLetter(Object entry) {
        Object message = entry instanceof Envelope envelope ? envelope.deadLetter() : entry;
        if (message != null) {
            host().listener().deadLetter(this, message);
        }
    }

    @Override
    protected void failed(Throwable cause) {
        lifecycle().recordFailure(cause);
        host().listener().failed(this, cause);
    }

    @Override
    protected void stopped() {
        Stash stash = stashIfAny();
        if (stash != null) {
            stash.takeAll().forEach(this::deadLetter);
        }
        Restarter restarter = restarterIfAny();
        if (restarter != null) {
            restarter.cancel();
        }
        InstanceScope scope = endScope();
        if (scope.isEmpty()) {
            terminate();
        } else {
            scope.whenEmpty(() -> Continuation.runOnDispatcherOf(this, this::terminate));
        }
    }

    // Failing, starting and stopping: called in turns.

    private void recoverFrom(Exception cause, @Nullable Envelope envelope) {
        if (options.policy == FailurePolicy.STOP) {
            stopAfter(cause, cause);
        } else if (options.policy == FailurePolicy.RESUME) {
            report(cause, envelope);
        } else {
            restarter().restartAfter(cause, envelope);
        }
    }

    /** Reports a failure that the actor survives. */
    void report(Exception cause, @Nullable Envelope envelope) {
        host().listener().failed(this, cause);
        if (envelope != null) {
            envelope.handlerFailed(cause);
        }
    }

    /** Stops after a failure. The watchers get the cause, and the listener gets what is reported. */
    void stopAfter(Exception cause, Exception reported) {
        stop();
        lifecycle().recordFailure(cause);
        host().listener().failed(this, reported);
    }

    @SuppressWarnings("unchecked") // The lifecycle state has the factory that we were given.
    void startUnlessStarted() {
        if (instance instanceof UnstartedActor<M> unstarted) {
            instance = null;
            startInstance(unstarted.factory());
        } else if (instance == null) {
            startInstance((Supplier<? extends Actor<M>>) Objects.requireNonNull(lifecycle().factory));
        }
    }

    private void startInstance(Supplier<? extends Actor<M>> factory) {
        Supplier<Actor<M>> checked = () -> Objects.requireNonNull(factory.get(), "the actor's factory returned null");
        Restarter restarter = restarterIfAny();
        try {
            instance = restarter == null ? checked.get() : restarter.observe(checked);
            instance.started(this);
        } catch (Exception cause) {
            if (options.policy == FailurePolicy.RESTART && options.backoff.retriesFailedStarts()) {
                restarter().restartAfter(cause, null);
            } else {
                stopAfter(cause, cause);
            }
        }
    }

    /** Ends what the instance has started. Call {@link #stopInstance} once the returned scope is empty. */
    InstanceScope endScope() {
        LifecycleState own = lifecycle;
        if (own == null || own.scope == null) {
            return InstanceScope.ENDED;
        }
        own.scope.end();
        return own.scope;
    }

    void stopInstance(Consumer<Throwable> report) {
        Actor<M> ending = instance;
        instance = null;
        LifecycleState own = lifecycle;
        if (own != null) {
            own.scope = null;
        }
        try {
            if (ending != null) {
                ending.stopped(this);
            }
        } catch (Throwable cause) {
            report.accept(cause);
        }
    }

    private void terminate() {
        stopInstance(this::failed);
        registry.remove(this);
        // One CAS decides the race with a first watcher: either we tell it, or it finds us stopped.
        if (lifecycle != null
                || !LIFECYCLE.compareAndSet(this, (LifecycleState) null, LifecycleState.STOPPED_CLEANLY)) {
            lifecycle().terminate();
        }
    }

    // The parts that are allocated only on demand.

    private LifecycleState lifecycle() {
        if (lifecycle == null) {
            LIFECYCLE.compareAndSet(this, (LifecycleState) null, new LifecycleState());
        }
        return Objects.requireNonNull(lifecycle);
    }

    InstanceScope scope() {
        if (instance == null) {
            return InstanceScope.ENDED;
        }
        LifecycleState own = lifecycle();
        if (own.scope == null) {
            own.scope = new InstanceScope();
        }
        return own.scope;
    }

    private Restarter restarter() {
        LifecycleState own = lifecycle();
        if (own.restarter == null) {
            own.restarter = new Restarter(this, Objects.requireNonNull(own.deque));
        }
        return own.restarter;
    }

    private @Nullable Restarter restarterIfAny() {
        LifecycleState own = lifecycle;
        return own == null ? null : own.restarter;
    }

    @Nullable
    MessageDeque dequeIfAny() {
        LifecycleState own = lifecycle;
        return own == null ? null : own.deque;
    }

    @Nullable
    Stash stashIfAny() {
        MessageDeque deque = dequeIfAny();
        return deque == null ? null : deque.stash;
    }
}
