package dev.interleave.cli;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.interleave.io.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * {@code lab} as a process of its own, run from the test class path. Closing it kills it.
 *
 * <pre>{@code
 * try (LabProcess server = LabProcess.start("serve", "kv", "--listen", "tcp:127.0.0.1:0")) {
 *     Address address = server.awaitAddress();
 *     ...
 *     assertThat(server.terminate()).isZero();
 * }
 * }</pre>
 */
public final class LabProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final String LISTENING = "listening on ";

    private final Path out = Files.createTempFile("lab", ".out");
    private final Path err = Files.createTempFile("lab", ".err");
    private final Process process;

    private LabProcess(ProcessBuilder builder) throws IOException {
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    public static LabProcess start(String... arguments) throws IOException {
        // Most of these processes are short, and start sooner with the quick compiler alone.
        return start(command(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), arguments));
    }

    /** Starts a {@link #command}, after the caller has set its directory, environment or input. */
    public static LabProcess start(ProcessBuilder command) throws IOException {
        return new LabProcess(command);
    }

    public static ProcessBuilder command(List<String> jvmOptions, String... arguments) {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add("--enable-native-access=ALL-UNNAMED");
        words.addAll(jvmOptions);
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), LabCommand.class.getName()));
        words.addAll(List.of(arguments));
        return new ProcessBuilder(words);
    }

    public Process process() {
        return process;
    }

    /** Returns standard output so far. */
    public String out() {
        return read(out);
    }

    /** Returns standard error so far. */
    public String err() {
        return read(err);
    }

    /** Waits until the server listens, and returns its first address. */
    public Address awaitAddress() {
        return awaitAddresses(1).get(0);
    }

    public List<Address> awaitAddresses(int count) {
        awaitWhileAlive(() -> addresses().size() >= count, "listen");
        return addresses();
    }

    /** Waits until standard error has this text. */
    public void awaitLog(String text) {
        awaitWhileAlive(() -> err().contains(text), "log '" + text + "'");
    }

    /** Waits for the end, and returns the exit status. */
    public int awaitExit() throws InterruptedException {
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new AssertionError("lab did not end:\n" + err());
        }
        return process.exitValue();
    }

    /** Sends SIGTERM, and returns the exit status. Where there is no such signal, the rest of the test is skipped. */
    public int terminate() throws InterruptedException {
        assumeTrue(process.supportsNormalTermination(), "Windows has no SIGTERM");
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }

    private List<Address> addresses() {
        String text = out();
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith(LISTENING))
                .map(line -> Address.parse(line.substring(LISTENING.length())))
                .toList();
    }

    private void awaitWhileAlive(BooleanSupplier condition, String what) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> condition.getAsBoolean() || !process.isAlive());
        if (!condition.getAsBoolean()) {
            throw new AssertionError(
                    "lab ended with status " + process.exitValue() + " and did not " + what + ":\n" + err());
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
