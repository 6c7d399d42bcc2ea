package dev.interleave.rpc;

import dev.interleave.codec.Limits;
import dev.interleave.dispatcher.DispatcherKind;
import dev.interleave.io.Address;
import dev.interleave.io.FrontEnd;
import dev.interleave.io.FrontEndLimits;
import dev.interleave.queue.QueueKind;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of an {@link RpcServer}. Only an address is required. */
public final class ServerConfig {
    private final List<Address> addresses;
    private final Mode mode;
    private final FrontEnd.Threads threads;
    private final int shards;
    private final QueueKind queue;
    private final DispatcherKind dispatcher;
    private final Set<PosixFilePermission> socketMode;
    private final Limits messageLimits;
    private final FrontEndLimits frontEndLimits;
    private final boolean bareJobs;
    private final @Nullable AuthToken token;

    private ServerConfig(Builder builder) {
        addresses = List.copyOf(builder.addresses);
        mode = builder.mode;
        threads = builder.threads();
        shards = mode == Mode.SHARDED ? Objects.requireNonNullElse(builder.shards, Math.max(2, builder.cores / 2)) : 1;
        queue = builder.queue;
        dispatcher = Objects.requireNonNullElse(
                builder.dispatcher, mode == Mode.SHARDED ? DispatcherKind.WORK_STEALING : DispatcherKind.FORK_JOIN);
        socketMode = builder.socketMode;
        messageLimits = builder.messageLimits;
        frontEndLimits = builder.frontEndLimits;
        bareJobs = builder.bareJobs;
        token = builder.token;
    }

    public static Builder builder() {
        return new Builder();
    }

    public List<Address> addresses() {
        return addresses;
    }

    public Mode mode() {
        return mode;
    }

    /** Returns how many instances of the service the server makes: 1 unless it is sharded. */
    public int shards() {
        return shards;
    }

    public Limits messageLimits() {
        return messageLimits;
    }

    public FrontEndLimits frontEndLimits() {
        return frontEndLimits;
    }

    /** Tells whether TCP clients must call {@code auth(token)} first. */
    public boolean requiresToken() {
        return token != null;
    }

    /** Returns how many threads read and how many write. */
    public FrontEnd.Threads threads() {
        return threads;
    }

    QueueKind queue() {
        return queue;
    }

    DispatcherKind dispatcher() {
        return dispatcher;
    }

    Set<PosixFilePermission> socketMode() {
        return socketMode;
    }

    boolean bareJobs() {
        return bareJobs;
    }

    @Nullable
    AuthToken token() {
        return token;
    }

    /** Gathers the settings. A bad one gets an {@link IllegalArgumentException} with a message for the user. */
    public static final class Builder {
        private static final int MAX_DEFAULT_THREADS = 8;
        private static final int MAX_THREADS = 1024;

        private final List<Address> addresses = new ArrayList<>();
        private Mode mode = Mode.STAGED;
        private int cores = Runtime.getRuntime().availableProcessors();
        private @Nullable Integer readers;
        private @Nullable Integer writers;
        private @Nullable Integer shards;
        private QueueKind queue = QueueKind.MPSC_LINKED;
        private @Nullable DispatcherKind dispatcher;
        private Set<PosixFilePermission> socketMode = PosixFilePermissions.fromString("rw-------");
        private Limits messageLimits = Limits.DEFAULT;
        private FrontEndLimits frontEndLimits = FrontEndLimits.defaults();
        private boolean bareJobs;
        private @Nullable AuthToken token;

        private Builder() {}

        /** Adds an address to listen on. */
        public Builder listen(Address address) {
            addresses.add(address);
            return this;
        }

        /** The default is {@link Mode#STAGED}. */
        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        /** The cores that the default numbers of threads are meant for. The default is all of this machine's. */
        public Builder cores(int count) {
            cores = requireThreadCount(count, 1, "cores");
            return this;
        }

        /**
         * Threads that read and decode, unless the mode is inline. The default is one for every four cores, up to 8, or
         * with fewer cores up to 2. A server that takes bare jobs has one. A combining server has one for each core, up to 8.
         */
        public Builder readers(int count) {
            readers = requireThreadCount(count, 1, "readers");
            return this;
        }

        /**
         * Threads that encode and write, if the mode is staged or sharded. With 0 the readers do that too. The default is
         * one for every four cores, to 8: a writer without a core of its own only adds a hand-off.
         */
        public Builder writers(int count) {
            writers = requireThreadCount(count, 0, "writers");
            return this;
        }

        /** Logic mailboxes, if the mode is sharded. The default is one for every two cores, and at least 2. */
        public Builder shards(int count) {
            shards = requireThreadCount(count, 1, "shards");
            return this;
        }

        /** The queue in a logic mailbox. The default is {@link QueueKind#MPSC_LINKED}. */
        public Builder queue(QueueKind kind) {
            queue = kind;
            return this;
        }

        /**
         * What runs the logic's mailboxes, if the mode is staged or sharded. The default is fork-join for the one mailbox
         * of the staged mode, and work-stealing for shards, so that one which blocks holds up no other.
         */
        public Builder dispatcher(DispatcherKind kind) {
            dispatcher = kind;
            return this;
        }

        /** Who may connect to a UNIX socket. The default is its owner only. */
        public Builder socketMode(Set<PosixFilePermission> permissions) {
            socketMode = Set.copyOf(permissions);
            return this;
        }

        public Builder messageLimits(Limits limits) {
            messageLimits = limits;
            return this;
        }

        public Builder frontEndLimits(FrontEndLimits limits) {
            frontEndLimits = limits;
            return this;
        }

        /** Whether the service takes {@linkplain Call#isBare bare jobs}. By default they are invalid requests. */
        public Builder bareJobs(boolean accepted) {
            bareJobs = accepted;
            return this;
        }

        /**
         * Makes each TCP connection call {@code auth(token)} first, within 4 KiB and five seconds. The server answers
         * {@code true} itself. Anything else closes the connection, and the service sees nothing of it.
         */
        public Builder token(String secret) {
            token = new AuthToken(secret);
            return this;
        }

        public ServerConfig build() {
            if (addresses.isEmpty()) {
                throw new IllegalArgumentException("the server has no address to listen on");
            }
            return new ServerConfig(this);
        }

        private FrontEnd.Threads threads() {
            int quarter = Math.min(MAX_DEFAULT_THREADS, cores / 4);
            // A client that connects, sends a bare job and hangs up has no reply to wait for. Several readers would
            // mix up such jobs.
            int stagedReaders = bareJobs ? 1 : quarter > 0 ? quarter : Math.min(2, cores);
            return switch (mode) {
                case INLINE -> FrontEnd.Threads.ONE;
                case COMBINING ->
                    new FrontEnd.Threads(Objects.requireNonNullElse(readers, Math.min(MAX_DEFAULT_THREADS, cores)), 0);
                case STAGED, SHARDED ->
                    new FrontEnd.Threads(
                            Objects.requireNonNullElse(readers, stagedReaders),
                            Objects.requireNonNullElse(writers, quarter));
            };
        }

        private static int requireThreadCount(int count, int least, String what) {
            if (count < least || count > MAX_THREADS) {
                throw new IllegalArgumentException(
                        "the number of " + what + " must be from " + least + " to " + MAX_THREADS + ", not " + count);
            }
            return count;
        }
    }
}
