package dev.interleave.benchmarks.dispatcher;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How often the kernel has taken this process's threads off a core. Only Linux tells. */
final class ContextSwitches {
    private static final Path THREADS = Path.of("/proc/self/task");

    private final Map<Path, Long> atStart;

    /** Starts to count. */
    ContextSwitches() throws IOException {
        atStart = byThread();
    }

    /** Returns the switches since the start, of the threads that are still alive; or NaN on another system. */
    double soFar() throws IOException {
        Map<Path, Long> now = byThread();
        if (now.isEmpty()) {
            return Double.NaN;
        }
        return now.entrySet().stream()
                .mapToDouble(thread -> Math.max(0, thread.getValue() - atStart.getOrDefault(thread.getKey(), 0L)))
                .sum();
    }

    private static Map<Path, Long> byThread() throws IOException {
        Map<Path, Long> counts = new HashMap<>();
        if (Files.isDirectory(THREADS)) {
            try (DirectoryStream<Path> threads = Files.newDirectoryStream(THREADS)) {
                for (Path thread : threads) {
                    counts.put(thread, switchesOf(thread));
                }
            }
        }
        return counts;
    }

    private static long switchesOf(Path thread) {
        return statusOf(thread).stream()
                .filter(line -> line.contains("ctxt_switches:"))
                .mapToLong(line ->
                        Long.parseLong(line.substring(line.indexOf(':') + 1).strip()))
                .sum();
    }

    private static List<String> statusOf(Path thread) {
        try {
            return Files.readAllLines(thread.resolve("status"));
        } catch (IOException threadHasEnded) {
            return List.of();
        }
    }
}
