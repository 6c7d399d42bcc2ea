package dev.interleave.benchmarks.offload;

import dev.interleave.offload.OffloadServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/** Our server: jobs a second from a pipelined {@code submit} over a UNIX socket until they are committed. */
@SuppressWarnings("NullAway.Init") // start() sets the fields.
public class SubmitBenchmark extends InsertBenchmark {
    private static final int JOBS = 200_000;

    /** A client's jobs keep their order, so they go to one worker. */
    @Param("1")
    public int clients;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<SubmittingClient> connected = new ArrayList<>();
    private OffloadServer server;

    @Override
    void start() throws IOException {
        if (JOBS % clients != 0) {
            throw new IllegalArgumentException("the jobs must divide evenly among the clients");
        }
        server = table.startServer();
        for (int i = 0; i < clients; i++) {
            connected.add(new SubmittingClient(server.addresses().get(0), table.insert(), JOBS / clients));
        }
    }

    @Benchmark
    @OperationsPerInvocation(JOBS)
    public void committed() throws InterruptedException, ExecutionException {
        CompletionService<SubmittingClient> tasks = new ExecutorCompletionService<>(threads);
        for (SubmittingClient client : connected) {
            tasks.submit(() -> {
                client.sendAll();
                return client;
            });
            tasks.submit(() -> {
                client.awaitCommits();
                return client;
            });
            table.expect(JOBS / clients);
        }
        // In the order in which they end, since a sender would wait for ever once its reader has failed.
        for (int i = 0; i < 2 * clients; i++) {
            tasks.take().get();
        }
    }

    @Override
    void stop() throws IOException {
        threads.shutdownNow();
        for (SubmittingClient client : connected) {
            client.close();
        }
        server.close();
    }
}
