package dev.interleave.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.interleave.codec.Encoding;
import dev.interleave.codec.IntegerValue;
import dev.interleave.codec.OutputBuffer;
import dev.interleave.codec.Value;
import dev.interleave.io.Address;
import dev.interleave.io.FrontEndLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server on a TCP port and a UNIX socket, its log, and its clients. After each test it checks for leaks. */
@Timeout(120)
abstract class ServerFixture {
    private static final Logger STACK_LOG = Logger.getLogger("dev.interleave");

    /** Calls of {@code later}, and bare jobs: the test answers these. */
    final BlockingQueue<Call> open = new LinkedBlockingQueue<>();

    final AtomicInteger handled = new AtomicInteger();
    final List<String> log = new CopyOnWriteArrayList<>();
    RpcServer server;

    @TempDir
    Path folder;

    private final List<RawClient> clients = new ArrayList<>();
    private final Handler capture = new Handler() {
        @Override
        public void publish(LogRecord record) {
            log.add(record.getLevel() + " " + record.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    void handle(Call call) {
        handled.incrementAndGet();
        switch (call.isBare() ? "later" : call.method()) {
            case "echo" -> call.reply(call.argument(0, "value"));
            case "text" -> call.reply(Value.of("x".repeat((int) ((IntegerValue) call.argument(0, "length")).value())));
            case "binary" -> call.reply(Value.array(call.argument(0, "before"), Value.binary(new byte[1])));
            case "later" -> open.add(call);
            case "fail" -> call.fail("as asked");
            case "picky" -> call.invalidParams("not those");
            case "throw" -> throw new IllegalStateException("thrown as asked");
            case "overflow" -> throw new StackOverflowError();
            default -> call.unknownMethod();
        }
    }

    ServerConfig.Builder config() {
        // The same threads on any machine: two readers and two writers.
        return ServerConfig.builder()
                .cores(8)
                .listen(new Address.Tcp("127.0.0.1", 0))
                .listen(new Address.Unix(folder.resolve("s")));
    }

    static FrontEndLimits limits(long connectionBytes, long totalBytes, Duration stallTimeout) {
        return new FrontEndLimits(1_000, connectionBytes, totalBytes, stallTimeout);
    }

    void start(ServerConfig.Builder config) throws IOException {
        server = RpcServer.start(config.build(), () -> this::handle, Call::connectionId);
    }

    RawClient tcp(Encoding encoding) throws IOException {
        return connect(0, encoding);
    }

    RawClient unix(Encoding encoding) throws IOException {
        return connect(1, encoding);
    }

    private RawClient connect(int listener, Encoding encoding) throws IOException {
        if (server == null) {
            start(config());
        }
        RawClient client = new RawClient(server.addresses().get(listener), encoding);
        clients.add(client);
        return client;
    }

    /** Returns this many messages in MessagePack, back to back. */
    static byte[] pipeline(int count, IntFunction<Value> message) {
        OutputBuffer bytes = new OutputBuffer();
        for (int index = 0; index < count; index++) {
            Encoding.MESSAGE_PACK.encode(message.apply(index), bytes);
        }
        return bytes.toByteArray();
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(5))
                .until(condition);
    }

    void expectLog(String text) {
        eventually(() -> log.stream().anyMatch(line -> line.contains(text)));
    }

    void expectServed() throws IOException {
        unix(Encoding.JSON).send("['echo', ['still here'], 1]").expect("['still here', null, 1]");
    }

    @BeforeEach
    void captureLog() {
        STACK_LOG.setUseParentHandlers(false);
        STACK_LOG.addHandler(capture);
    }

    @AfterEach
    void stopAndLookForLeaks() throws IOException {
        try {
            for (RawClient client : clients) {
                client.close();
            }
            eventually(() -> {
                for (Call call = open.poll(); call != null; call = open.poll()) {
                    call.release();
                }
                return server == null
                        || (server.stats().frontEnd().open() == 0
                                && server.stats().frontEnd().bufferedBytes() == 0);
            });
            assertThat(log).noneMatch(line -> line.startsWith("SEVERE"));
        } finally {
            if (server != null) {
                server.close();
            }
            STACK_LOG.removeHandler(capture);
            STACK_LOG.setUseParentHandlers(true);
        }
    }
}
