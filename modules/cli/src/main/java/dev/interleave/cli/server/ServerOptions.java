package dev.interleave.cli.server;

import dev.interleave.codec.Limits;
import dev.interleave.dispatcher.DispatcherKind;
import dev.interleave.io.Address;
import dev.interleave.io.FrontEndLimits;
import dev.interleave.queue.QueueKind;
import dev.interleave.rpc.Mode;
import dev.interleave.rpc.RpcServer;
import dev.interleave.rpc.ServerConfig;
import dev.interleave.support.UserFacingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every server has. It also starts the server, and stops it on a signal. */
final class ServerOptions {
    private static final System.Logger LOG = System.getLogger(ServerOptions.class.getName());

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "unix:PATH or tcp:HOST:PORT; port 0 picks a free one. May be repeated.")
    private List<String> listen = new ArrayList<>();

    @Option(
            names = "--socket-mode",
            paramLabel = "OCTAL",
            description = "Who may connect to a UNIX socket: 600 (the default) its owner, 660 its group too.")
    private @Nullable String socketMode;

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "staged (the default): readers, one logic mailbox, writers. sharded: several mailboxes, "
                    + "chosen by key. combining: a thread a core, each of which reads, writes and takes turns at the "
                    + "logic. inline: one thread for everything.")
    private Mode mode = Mode.STAGED;

    @Option(
            names = "--readers",
            paramLabel = "N",
            description =
                    "Threads that read and parse (default: cores/4, or 2 on two or three cores; 1 for offload; cores if"
                            + " combining; from 1 to 8).")
    private @Nullable Integer readers;

    @Option(
            names = "--writers",
            paramLabel = "N",
            description = "Threads that encode and write; with 0 the readers do (default: cores/4, up to 8).")
    private @Nullable Integer writers;

    @Option(
            names = "--shards",
            paramLabel = "N",
            description = "Mailboxes in the sharded mode (default: cores/2, at least 2).")
    private @Nullable Integer shards;

    @Option(names = "--queue", paramLabel = "KIND", description = "The logic mailbox's queue, such as michael-scott.")
    private @Nullable String queue;

    @Option(
            names = "--dispatcher",
            paramLabel = "KIND",
            description =
                    "What runs the logic: fork-join, the JDK's pool (the default), or work-stealing, our own (the "
                            + "default if sharded).")
    private @Nullable DispatcherKind dispatcher;

    @Option(
            names = "--max-message",
            paramLabel = "SIZE",
            converter = ByteSizeConverter.class,
            description = "The largest message (default: 16MiB).")
    private long maxMessage = Limits.DEFAULT.maxBytes();

    @Option(names = "--max-values", paramLabel = "N", description = "The most values in a message (default: 1000000).")
    private int maxValues = Limits.DEFAULT.maxValues();

    @Option(
            names = "--max-connections",
            paramLabel = "N",
            description = "Further clients wait (default: one for each 16KiB of heap, within ulimit -n).")
    private int maxConnections = FrontEndLimits.defaults().connections();

    @Option(
            names = "--connection-buffer",
            paramLabel = "SIZE",
            converter = ByteSizeConverter.class,
            description = "Unanswered calls and unread replies at which a client's reading pauses (default: 4MiB).")
    private long connectionBuffer = FrontEndLimits.defaults().connectionBytes();

    @Option(
            names = "--total-buffer",
            paramLabel = "SIZE",
            converter = ByteSizeConverter.class,
            description = "The same for all clients together (default: an eighth of the heap).")
    private long totalBuffer = FrontEndLimits.defaults().totalBytes();

    @Option(
            names = "--stall-timeout",
            paramLabel = "SECONDS",
            description = "How long a client may take over a message, or each MiB of one (default: 30).")
    private int stallSeconds = (int) FrontEndLimits.defaults().stallTimeout().toSeconds();

    @Option(
            names = "--stop-timeout",
            paramLabel = "SECONDS",
            description = "How long an orderly stop may take (default: 10).")
    private int stopSeconds = (int) RpcServer.DEFAULT_GRACE.toSeconds();

    /** Starts a server. */
    @FunctionalInterface
    interface ServerFactory {
        RpcServer start() throws IOException;
    }

    /** Returns the settings as the user gave them, listening on {@code defaultAddress} if they named no other. */
    ServerConfig.Builder config(Address defaultAddress) {
        OneLineFormatter.install();
        requireOnlyIf(mode != Mode.INLINE, "the staged, sharded and combining modes", "--readers", "--queue");
        requireOnlyIf(
                mode == Mode.STAGED || mode == Mode.SHARDED,
                "the staged and sharded modes",
                "--writers",
                "--dispatcher");
        requireOnlyIf(mode == Mode.SHARDED, "--mode sharded", "--shards");
        if (maxMessage > Integer.MAX_VALUE / 2) {
            throw new UserFacingException("--max-message must be below 1GiB");
        }
        requirePositive("--max-message", maxMessage);
        requirePositive("--max-values", maxValues);
        requirePositive("--stop-timeout", stopSeconds);
        try {
            ServerConfig.Builder config = ServerConfig.builder()
                    .mode(mode)
                    .messageLimits(Limits.DEFAULT.withMaxBytes((int) maxMessage).withMaxValues(maxValues))
                    .frontEndLimits(new FrontEndLimits(
                            maxConnections, connectionBuffer, totalBuffer, Duration.ofSeconds(stallSeconds)));
            (listen.isEmpty() ? List.of(defaultAddress.toString()) : listen)
                    .forEach(address -> config.listen(Address.parse(address)));
            ifGiven(readers, config::readers);
            ifGiven(writers, config::writers);
            ifGiven(shards, config::shards);
            ifGiven(queue, id -> config.queue(QueueKind.of(id)));
            ifGiven(dispatcher, config::dispatcher);
            ifGiven(socketMode, octal -> config.socketMode(permissions(octal)));
            return config;
        } catch (IllegalArgumentException e) {
            throw new UserFacingException(Objects.requireNonNull(e.getMessage()), e);
        }
    }

    /** Starts the server, says where it listens, and stops it on SIGTERM or SIGINT. Returns the exit status. */
    int serve(ServerFactory factory) {
        // Before the start, so that an early signal also leads to a graceful stop.
        CompletableFuture<String> signal = StopSignals.install();
        RpcServer server;
        try {
            server = factory.start();
        } catch (IOException | IllegalArgumentException e) {
            throw new UserFacingException(Objects.requireNonNullElse(e.getMessage(), e.toString()), e);
        }
        PrintWriter out = command.commandLine().getOut();
        server.addresses().forEach(address -> out.println("listening on " + address));
        out.flush();

        LOG.log(Level.INFO, "stopping on " + signal.join());
        if (server.stop(Duration.ofSeconds(stopSeconds))) {
            return ExitCode.OK;
        }
        LOG.log(Level.WARNING, "stopped with work or replies left, after the --stop-timeout of " + stopSeconds + " s");
        return ExitCode.SOFTWARE;
    }

    private void requireOnlyIf(boolean applies, String where, String... options) {
        for (String option : options) {
            if (!applies && command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new UserFacingException(option + " is only for " + where);
            }
        }
    }

    private static void requirePositive(String option, long value) {
        if (value < 1) {
            throw new UserFacingException(option + " must be at least 1");
        }
    }

    private static <T> void ifGiven(@Nullable T value, Consumer<T> use) {
        if (value != null) {
            use.accept(value);
        }
    }

    private static Set<PosixFilePermission> permissions(String octal) {
        if (!octal.matches("0?[0-7]{3}")) {
            throw new UserFacingException("--socket-mode takes three octal digits, such as 660, not '" + octal + "'");
        }
        int bits = Integer.parseInt(octal, 8);
        // The constants are declared in the order of the bits, from the owner's read down.
        List<PosixFilePermission> all = List.of(PosixFilePermission.values());
        Set<PosixFilePermission> granted = EnumSet.noneOf(PosixFilePermission.class);
        for (int index = 0; index < all.size(); index++) {
            if ((bits & (0400 >> index)) != 0) {
                granted.add(all.get(index));
            }
        }
        return granted;
    }
}
