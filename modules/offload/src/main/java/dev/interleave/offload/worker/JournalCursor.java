package dev.interleave.offload.worker;

import dev.interleave.journal.Journal;
import dev.interleave.journal.JournalReader;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.job.JobDecoder;
import dev.interleave.offload.job.JobFormat;
import dev.interleave.offload.job.Partitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A worker's cursor over the journal, which holds the next batch of its jobs and nothing more in the heap.
 *
 * <p>The protocol knows one position, so the worker serves a <em>cohort</em>: those of its partitions that are furthest
 * behind. Their positions differ only when the number of workers has changed. The cohort runs until it is level with the
 * next partitions, which then join it.
 */
final class JournalCursor {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int RECORDS_A_FILL = 1 << 16;

    private final Journal journal;
    private final Partitions mine;
    private final JobDecoder decoder = new JobDecoder();
    private final List<Job> buffered = new ArrayList<>();
    private final long[] positions = new long[Partitions.COUNT];

    private JournalReader reader;
    private Partitions cohort;
    private long position;
    private long ceiling;
    private long readThrough;
    private long bufferedBytes;
    private final AtomicLong passed = new AtomicLong();

    /** Counts from {@code start}, and reads nothing until the first {@link #restart}. */
    JournalCursor(Journal journal, Partitions mine, long start) {
        this.journal = journal;
        this.mine = mine;
        Arrays.fill(positions, start);
        reader = journal.readerAfter(start);
        cohort = mine;
        position = start;
        ceiling = start;
        readThrough = start;
    }

    /** Whether the stored positions are what a commit of the buffered jobs, or of none, would have left. */
    boolean explains(long[] stored) {
        long found = stored[Integer.numberOfTrailingZeros(cohort.bits())];
        return position < ceiling
                && found >= position
                && found <= readThrough
                && mine.stream()
                        .allMatch(partition ->
                                stored[partition] == (cohort.contains(partition) ? found : positions[partition]));
    }

    /** Drops the buffered jobs and goes on from the stored positions. */
    void restart(long[] stored) throws IOException {
        cohort.stream().forEach(partition -> positions[partition] = position);
        passed.addAndGet(jobsBetween(positions, stored));
        System.arraycopy(stored, 0, positions, 0, Partitions.COUNT);
        position = mine.stream().mapToLong(partition -> stored[partition]).min().orElseThrow();
        cohort = Partitions.of(mine.stream().filter(partition -> stored[partition] == position));
        ceiling = mine.stream()
                .mapToLong(partition -> stored[partition])
                .filter(other -> other > position)
                .min()
                .orElse(Long.MAX_VALUE);
        reader = journal.readerAfter(position);
        readThrough = position;
        buffered.clear();
        bufferedBytes = 0;
    }

    /** How many of our jobs a move from the one set of positions to the other passes; negative for a move back. */
    private long jobsBetween(long[] from, long[] to) throws IOException {
        long first = mine.stream()
                .mapToLong(partition -> Math.min(from[partition], to[partition]))
                .min()
                .orElseThrow();
        long last = mine.stream()
                .mapToLong(partition -> Math.max(from[partition], to[partition]))
                .max()
                .orElseThrow();
        long jobs = 0;
        JournalReader counter = journal.readerAfter(first);
        while (counter.id() < last && counter.next()) {
            int partition = JobFormat.partition(counter.buffer());
            if (mine.contains(partition)) {
                jobs += (counter.id() <= to[partition] ? 1 : 0) - (counter.id() <= from[partition] ? 1 : 0);
            }
        }
        return jobs;
    }

    /** Reads on, but not past {@code announced}, and returns the next jobs, at most {@code limit}. It never waits. */
    List<Job> next(long announced, int limit) throws IOException {
        long end = Math.min(announced, ceiling);
        for (int read = 0; read < RECORDS_A_FILL && readThrough < end; read++) {
            if (buffered.size() >= limit || bufferedBytes >= BATCH_BYTES || !reader.next()) {
                break;
            }
            readThrough = Math.min(reader.id(), ceiling);
            if (reader.id() <= ceiling && cohort.contains(JobFormat.partition(reader.buffer()))) {
                byte[] record = reader.bytes();
                buffered.add(decoder.decode(reader.id(), record));
                bufferedBytes += record.length;
            }
        }
        return buffered.subList(0, Math.min(limit, buffered.size()));
    }

    /** The position that the batch from {@link #next} leads to. Other partitions' records may take it past the last job. */
    long endOf(List<Job> batch) {
        return batch.size() == buffered.size()
                ? readThrough
                : batch.get(batch.size() - 1).id();
    }

    /** The buffered jobs that the position has passed. */
    List<Job> upTo(long reached) {
        // From the end, since the position has mostly passed them all.
        int count = buffered.size();
        while (count > 0 && buffered.get(count - 1).id() > reached) {
            count--;
        }
        return buffered.subList(0, count);
    }

    /** Drops the jobs that the position has passed. */
    void advance(long reached) {
        List<Job> done = upTo(reached);
        for (Job job : done) {
            bufferedBytes -= job.recordBytes();
        }
        passed.addAndGet(done.size());
        done.clear();
        position = Math.min(reached, readThrough);
    }

    boolean hasMore(long announced) {
        return !buffered.isEmpty() || readThrough < Math.min(announced, ceiling);
    }

    /** Whether other partitions are ahead of the cohort, waiting for it. */
    boolean isCatchingUp() {
        return ceiling != Long.MAX_VALUE;
    }

    boolean hasCaughtUp() {
        return position >= ceiling;
    }

    Partitions cohort() {
        return cohort;
    }

    long position() {
        return position;
    }

    /** Every job of ours up to this id is dealt with. */
    long settledThrough() {
        return buffered.isEmpty() ? readThrough : buffered.get(0).id() - 1;
    }

    /** How many of our jobs after the start are dealt with. Any thread may ask. */
    long passed() {
        return passed.get();
    }
}
