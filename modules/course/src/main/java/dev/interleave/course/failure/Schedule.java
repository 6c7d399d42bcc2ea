package dev.interleave.course.failure;

import dev.interleave.course.failure.Step.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The steps of all threads, in the one order in which they ran.
 *
 * @param fatal the index of the pause that let the failure happen, or -1 if no thread was paused
 * @param staleRead a value that went out of date during that pause, if one did
 */
record Schedule(
        List<String> threads,
        List<Step> steps,
        int fatal,
        @Nullable StaleRead staleRead) {
    /** An older read than this is more likely a bystander than the cause. */
    private static final int RECENT_STEPS = 6;

    /** The indexes of a read before a pause, and of another thread's write to the same field during it. */
    record StaleRead(int read, int write) {}

    /**
     * Picks the fatal switch. Lincheck tries schedules with few pauses first, so most failures have just one. Among
     * several, a hang blames the last. Any other failure blames the first that makes a read stale, or else the last.
     */
    static Schedule of(List<String> threads, List<Step> steps, Verdict verdict) {
        int[] pauses = IntStream.range(0, steps.size())
                .filter(index -> steps.get(index).kind() == Kind.PAUSE)
                .toArray();
        if (pauses.length == 0) {
            return new Schedule(threads, steps, -1, null);
        }
        if (!verdict.isHang()) {
            for (int pause : pauses) {
                StaleRead stale = staleRead(steps, pause);
                if (stale != null) {
                    return new Schedule(threads, steps, pause, stale);
                }
            }
        }
        int last = pauses[pauses.length - 1];
        return new Schedule(threads, steps, last, verdict == Verdict.NOT_LOCK_FREE ? null : staleRead(steps, last));
    }

    private static @Nullable StaleRead staleRead(List<Step> steps, int pause) {
        int thread = steps.get(pause).thread();
        for (int before = pause - 1; before >= Math.max(0, pause - RECENT_STEPS); before--) {
            Step read = steps.get(before);
            if (read.thread() != thread) {
                continue;
            }
            if (read.kind() == Kind.BEGIN || read.kind() == Kind.END) {
                break;
            }
            if (read.kind() != Kind.READ || !read.touchesOwnField()) {
                continue;
            }
            for (int after = pause + 1; after < steps.size() && steps.get(after).thread() != thread; after++) {
                Step write = steps.get(after);
                if (write.writes()
                        && write.subject().equals(read.subject())
                        && !write.value().equals(read.value())) {
                    return new StaleRead(before, after);
                }
            }
        }
        return null;
    }

    String threadOf(Step step) {
        return threads.get(step.thread());
    }

    List<Step> all(Kind kind) {
        return steps.stream().filter(step -> step.kind() == kind).toList();
    }

    /** Returns the indexes of the threads that have any step to show. */
    List<Integer> activeThreads() {
        return steps.stream().map(Step::thread).distinct().sorted().toList();
    }

    /** Whether more than one thread takes steps in that part of the scenario. */
    boolean isParallel(int part) {
        return steps.stream()
                        .filter(step -> step.part() == part)
                        .map(Step::thread)
                        .distinct()
                        .count()
                > 1;
    }
}
