package dev.interleave.rpc;

import dev.interleave.actor.ActorOptions;
import dev.interleave.actor.ActorRef;
import dev.interleave.actor.ActorSystem;
import dev.interleave.actor.FailurePolicy;
import dev.interleave.io.Address;
import dev.interleave.io.FrontEnd;
import dev.interleave.queue.Deadline;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Serves a {@link Service} in JSON and MessagePack, and in the compact, MessagePack-RPC and JSON-RPC 2.0 dialects.
 *
 * <pre>
 * socket ─▶ Input ───────▶ Dispatch ──────▶ mailbox ─▶ Logic ───────▶ Output ─▶ socket
 *           RpcSession     DispatchStage               LogicStage     OutgoingReplies
 *           reader threads ────────────┘               dispatcher     writer threads
 * </pre>
 */
public final class RpcServer implements AutoCloseable {
    /** How long {@link #close} allows. */
    public static final Duration DEFAULT_GRACE = Duration.ofSeconds(10);

    private static final String NAME = "rpc";

    /** Null in the modes whose logic runs on the readers. */
    private final @Nullable ActorSystem actors;

    private final LongAdder combinedTurns = new LongAdder();
    private final List<Consumer<LogicStage.Work>> shards;
    private final DispatchStage dispatch;
    private final FrontEnd frontEnd;
    private @Nullable Boolean stoppedInTime;

    /**
     * Starts a server in any mode but the sharded one.
     *
     * @throws IOException with a message for the user, if it cannot listen. The service has then not been called.
     * @throws IllegalArgumentException if the mode is sharded
     */
    public static RpcServer start(ServerConfig config, Service service) throws IOException {
        if (config.mode() == Mode.SHARDED) {
            throw new IllegalArgumentException(
                    "this service cannot be sharded: use the staged, combining or inline mode");
        }
        return start(config, () -> service, call -> null);
    }

    /**
     * Starts a server in any mode.
     *
     * @param services called {@link ServerConfig#shards} times, now, for services that share no state
     * @throws IOException with a message for the user, if it cannot listen. No service has then been called.
     */
    public static RpcServer start(ServerConfig config, Supplier<? extends Service> services, ShardKey key)
            throws IOException {
        List<LogicStage> logic = Stream.generate(services)
                .limit(config.shards())
                .map(LogicStage::new)
                .toList();
        return new RpcServer(config, logic, key);
    }

    private RpcServer(ServerConfig config, List<LogicStage> logic, ShardKey key) throws IOException {
        actors = config.mode() == Mode.INLINE || config.mode() == Mode.COMBINING
                ? null
                : ActorSystem.create(config.dispatcher().create(NAME + "-logic", logic.size()));
        shards = logic.stream().map(one -> inboxOf(one, config)).toList();
        DispatchStage toShards = new DispatchStage(shards, key);
        dispatch = toShards;
        try {
            frontEnd = new FrontEnd(
                    NAME,
                    config.addresses(),
                    config.socketMode(),
                    config.threads(),
                    config.frontEndLimits(),
                    connection -> new RpcSession(connection, config, toShards));
        } catch (IOException e) {
            if (actors != null) {
                actors.close();
            }
            throw e;
        }
    }

    private Consumer<LogicStage.Work> inboxOf(LogicStage logic, ServerConfig config) {
        if (config.mode() == Mode.COMBINING) {
            return new CombiningInbox<>(config.queue().create(), logic::perform, FrontEnd::executeLater, combinedTurns);
        } else if (actors == null) {
            return logic::perform;
        }
        // LogicStage catches its failures, but without memory even logging one can fail.
        ActorOptions options = ActorOptions.defaults()
                .withName(NAME + "-logic")
                .withFailurePolicy(FailurePolicy.RESUME)
                .withQueue(config.queue());
        ActorRef<LogicStage.Work> mailbox = actors.spawn(options, () -> (context, work) -> logic.perform(work));
        ThreadLocal<BatchCoalescer> coalescers = ThreadLocal.withInitial(() -> new BatchCoalescer(mailbox::tell));
        return work -> coalescers.get().add(work);
    }

    /** Returns the addresses, in the order given, with the real port in place of port 0. */
    public List<Address> addresses() {
        return frontEnd.addresses();
    }

    public ServerStats stats() {
        long turns = actors == null
                ? combinedTurns.sum()
                : actors.dispatcher().stats().turns();
        return new ServerStats(frontEnd.stats(), dispatch.messages(), dispatch.batches(), turns);
    }

    /**
     * Shuts down gracefully: stops accepting, reads what has already arrived, lets the service handle that and {@linkplain
     * Service#stop finish}, writes the replies, and closes. A service must not call it from its own methods.
     *
     * <p>The reading gets the first quarter of the time, and the service until nine tenths. The rest is for the replies.
     *
     * @return false if the time ran out, so that the service had not finished or some replies were dropped
     */
    public synchronized boolean stop(Deadline deadline) {
        if (stoppedInTime == null) {
            frontEnd.stopReading(deadline.share(0.25));
            CompletableFuture<?> servicesStopped = stopServices(deadline.share(0.9));
            // A service that uses all its time answers its last calls just after that.
            boolean finished = deadline.share(0.95).awaitDone(servicesStopped);
            stoppedInTime = frontEnd.close(deadline) && finished;
            if (actors != null) {
                actors.shutdown(deadline.remaining());
            }
        }
        return stoppedInTime;
    }

    /** As {@link #stop(Deadline)}, allowing this much time. */
    public boolean stop(Duration grace) {
        return stop(Deadline.after(grace));
    }

    private CompletableFuture<?> stopServices(Deadline deadline) {
        return CompletableFuture.allOf(shards.stream()
                .map(shard -> {
                    LogicStage.Stop stop = new LogicStage.Stop(deadline, new CompletableFuture<>());
                    // Through a reader, since every mode's inbox must be called on a front end's thread.
                    frontEnd.firstReader().execute(() -> shard.accept(stop));
                    return stop.done();
                })
                .toArray(CompletableFuture<?>[]::new));
    }

    /** Stops, allowing {@link #DEFAULT_GRACE}. */
    @Override
    public void close() {
        stop(DEFAULT_GRACE);
    }
}
