package dev.interleave.actor;

import dev.interleave.mailbox.Delivery;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What users call on an actor. Its reference and its context are the same object as its cell and its mailbox, which
 * keeps an idle actor small and a {@code tell} fast.
 */
@SuppressWarnings("serial") // As in Mailbox.
final class LocalActorRef<M> extends ActorCell<M> {

    LocalActorRef(ActorOptions options, Supplier<? extends Actor<M>> factory, ActorRegistry registry) {
        super(options, factory, registry, options.newQueue());
    }

    // ActorRef: called from any thread.

    @Override
    public Delivery tell(M message) {
        return send(message);
    }

    @Override
    public <R> CompletableFuture<R> ask(Function<Recipient<R>, ? extends M> request, Duration timeout) {
        return Ask.send(this, request, timeout);
    }

    @Override
    public CompletableFuture<Termination> terminated() {
        CompletableFuture<Termination> future = new CompletableFuture<>();
        Cancellable watch = whenTerminated(future::complete);
        var unused = future.whenComplete((termination, abandoned) -> watch.cancel());
        return future;
    }

    // ActorContext: called by the actor itself.

    @Override
    public ActorRef<M> self() {
        return this;
    }

    @Override
    public ActorSystem system() {
        return host().system();
    }

    @Override
    public <C> ActorRef<C> spawn(ActorOptions childOptions, Supplier<? extends Actor<C>> childFactory) {
        requireRunning("spawn a child");
        return host().spawnChild(childOptions, childFactory, scope());
    }

    @Override
    public Cancellable tellAfter(Duration delay, M message) {
        Objects.requireNonNull(message, "message");
        return defer().after(delay, message);
    }

    @Override
    public Cancellable tellEvery(Duration pause, M message) {
        Objects.requireNonNull(message, "message");
        Timers.requirePositive(pause, "pause");
        return defer().every(pause, message);
    }

    @Override
    public Cancellable watch(ActorRef<?> other, Function<Termination, ? extends M> message) {
        Objects.requireNonNull(message, "message");
        if (!(other instanceof ActorCell<?> cell)) {
            throw new IllegalArgumentException("only an actor from spawn can be watched, not " + other);
        }
        return defer().onTermination(cell, message);
    }

    @Override
    public <T extends @Nullable Object> Cancellable pipeToSelf(
            CompletionStage<T> future,
            BiFunction<? super @Nullable T, ? super @Nullable Throwable, ? extends M> message) {
        Objects.requireNonNull(future, "future");
        Objects.requireNonNull(message, "message");
        return defer().onCompletion(future, message);
    }

    @Override
    public void stash(M message) {
        Objects.requireNonNull(message, "message");
        requireRunning("stash");
        Stash stash = stashIfAny();
        if (stash == null) {
            throw new IllegalStateException(this + " has no stash: spawn it with ActorOptions.withStash");
        }
        stash.add(message);
    }

    @Override
    public void unstashAll() {
        MessageDeque deque = dequeIfAny();
        // Without an instance the stash is empty, and a parent's last call is not in a turn of this mailbox.
        if (deque != null && isRunning()) {
            deque.unstashAll();
        }
    }

    private void requireRunning(String action) {
        if (!isRunning()) {
            throw new IllegalStateException(this + " cannot " + action + " once it is stopping");
        }
    }

    private DeferredMessage defer() {
        return new DeferredMessage(this::send, host().timers(), scope());
    }
}
