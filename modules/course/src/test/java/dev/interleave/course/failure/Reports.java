package dev.interleave.course.failure;

import dev.interleave.course.failure.broken.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** Reports on the broken classes, as if a student had written them. */
final class Reports {
    static final String INVARIANT = "Invariant 1: no element is lost.";
    static final String HINT = "Look at the tail.";

    private static final Path BROKEN = Path.of("src/test/java/dev/interleave/course/failure/broken");
    private static final Map<Failures, String> PROVOKED = new EnumMap<>(Failures.class);

    private Reports() {}

    static synchronized String text(Failures failure) {
        return PROVOKED.computeIfAbsent(failure, Failures::provoke);
    }

    static FailureReport of(Failures failure) {
        return of(text(failure));
    }

    static FailureReport of(String failure) {
        return of(
                failure,
                Map.of(
                        "LinkedQueue.java",
                        source("LinkedQueue.java"),
                        "a/b/Slot.java",
                        source("Slot.java"),
                        "Latch.java",
                        source("Latch.java")));
    }

    static FailureReport of(String failure, Map<String, String> sources) {
        return FailureReport.of(
                new FailureContext("Queues", "Offer", INVARIANT, HINT, "lab check queues", sources), failure);
    }

    /** Returns {@code File.java:N} for the first line that holds {@code code}. */
    static String place(String file, String code) {
        String source = source(file);
        return file + ":" + source.substring(0, source.indexOf(code)).split("\n", -1).length;
    }

    static String source(String file) {
        try {
            return Files.readString(BROKEN.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
