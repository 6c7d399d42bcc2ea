package dev.interleave.actor;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An actor's lifecycle state: who waits for it to stop, the failure that stopped it, and what it needs for children,
 * restarts and a stash. Most actors need none of this, so it is allocated lazily, which keeps them small.
 */
final class LifecycleState {
    /** Shared by all actors that stopped without ever needing their own. */
    static final LifecycleState STOPPED_CLEANLY = new LifecycleState();

    static {
        STOPPED_CLEANLY.terminate();
    }

    /** Null unless the actor's options allow restarts or a stash. */
    final @Nullable MessageDeque deque;

    /** Makes the actor's later instances. Null if the deque is. */
    final @Nullable Supplier<? extends Actor<?>> factory;

    /** Null until the current instance needs one. Only turns touch it. */
    @Nullable
    InstanceScope scope;

    /** Null until the first restart. Only turns touch it. */
    @Nullable
    Restarter restarter;

    /** Null unless the actor is a child. Set before anyone else knows the actor. */
    @Nullable
    Runnable leaveParent;

    private final OneShotEvent terminated = new OneShotEvent();

    private volatile @Nullable Throwable failure;

    /** The failure as it was at the termination, so that all watchers hear the same. The event publishes it. */
    private @Nullable Throwable finalFailure;

    LifecycleState() {
        this(null, null);
    }

    LifecycleState(@Nullable MessageDeque deque, @Nullable Supplier<? extends Actor<?>> factory) {
        this.deque = deque;
        this.factory = factory;
    }

    /** Keeps the first failure, since later ones are mostly its consequences. After the termination it keeps none. */
    synchronized void recordFailure(Throwable cause) {
        if (failure == null && !terminated.hasFired()) {
            failure = cause;
        }
    }

    /** Tells the watchers and then the parent, which therefore terminates only after they have all heard. */
    void terminate() {
        finalFailure = failure;
        terminated.fire();
        if (leaveParent != null) {
            leaveParent.run();
        }
    }

    /** Tells a watcher when the actor terminates, or now if it has. */
    Cancellable whenTerminated(Consumer<Optional<Throwable>> watcher) {
        return terminated.whenFired(() -> watcher.accept(Optional.ofNullable(finalFailure)));
    }
}
