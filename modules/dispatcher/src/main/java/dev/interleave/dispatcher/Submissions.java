package dev.interleave.dispatcher;

import dev.interleave.queue.MichaelScottQueue;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that have come from outside a pool, in a striped queue. Each thread adds to one stripe, so that senders on
 * different cores seldom write the same tail. One thread's tasks leave in order. Any thread may call any method.
 *
 * @param <T> the type of the tasks
 */
final class Submissions<T> {
    /** A busy worker looks at every stripe again and again, so more would slow each turn. */
    private static final int MAX_STRIPES = 8;

    private final List<MichaelScottQueue<T>> stripes;

    Submissions(int parallelism) {
        int count = Integer.highestOneBit(Math.max(1, Math.min(parallelism, MAX_STRIPES)));
        stripes = Stream.generate(MichaelScottQueue<T>::new).limit(count).toList();
    }

    /** Adds a task by a volatile write. The number, which may be any, chooses the stripe. */
    void offer(T task, int stripe) {
        stripe(stripe).offer(task);
    }

    /** Returns a task, or null if it found each stripe empty. It looks first at the stripe with this number. */
    @Nullable
    T poll(int first) {
        for (int i = 0; i < stripes.size(); i++) {
            T task = stripe(first + i).poll();
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    /** Tells, by volatile reads, whether every task that was added before this call has been taken. */
    boolean isEmpty() {
        for (int i = 0; i < stripes.size(); i++) {
            if (!stripe(i).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private MichaelScottQueue<T> stripe(int number) {
        return stripes.get(number & (stripes.size() - 1));
    }
}
