package dev.interleave.offload.state;

import dev.interleave.offload.delivery.Fault;
import dev.interleave.offload.delivery.Ledger.Note;
import dev.interleave.offload.job.Job;
import dev.interleave.offload.job.JobDecoder;
import dev.interleave.offload.state.StateFile.Counter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The jobs that were set aside, each with its own copy of the record, so that it holds no journal segment back. Any
 * thread may use it, and every change is synced when its call returns.
 */
public final class FailedList {
    /*
     * A row is 'started', 'failed' or 'gone'. Only 'failed' rows are on the list. The others stay until the journal has
     * released their job, because a replay must still know not to run it.
     *
     * A retry touches two files: it appends a copy to the journal, then claims the row for that copy. A crash between
     * the two leaves the row on the list, and an operator may append a second copy. So a worker also claims before it
     * runs a copy. The first claim wins for good, and every other copy is passed over.
     */

    private static final String TAKE_OFF =
            "UPDATE job SET state = 'gone', retried_as = ?, error = NULL, record = NULL WHERE id = ? AND state = 'failed'";

    private final StateFile file;
    private volatile long size;
    private volatile long everFailed;
    private volatile long highestId;

    public FailedList(StateFile file) throws IOException {
        this.file = file;
        everFailed = file.get(Counter.FAILURES);
        size = file.use(() -> file.number("SELECT count(*) FROM job WHERE state = 'failed'"));
        highestId = file.use(() -> file.number("SELECT max(id) FROM job"));
    }

    public long size() {
        return size;
    }

    /** How many jobs have ever been added. */
    public long everFailed() {
        return everFailed;
    }

    public Map<Long, Note> notes(long after, long through) throws IOException {
        if (after >= highestId) {
            return Map.of();
        }
        Map<Long, Note> notes = new HashMap<>();
        file.use(() -> file.select(
                        row -> Map.entry(row.getLong(1), row.getBoolean(2) ? Note.STARTED : Note.SET_ASIDE),
                        "SELECT id, state = 'started' FROM job WHERE id > ? AND id <= ?",
                        after,
                        through))
                .forEach(note -> notes.put(note.getKey(), note.getValue()));
        return notes;
    }

    public synchronized void started(long id) throws IOException {
        highestId = Math.max(highestId, id);
        file.write(() -> file.update("INSERT INTO job (id, state) VALUES (?, 'started')", id));
    }

    public void neverStarted(long id) throws IOException {
        file.write(() -> file.update("DELETE FROM job WHERE id = ? AND state = 'started'", id));
    }

    public synchronized void add(Job job, Fault fault) throws IOException {
        highestId = Math.max(highestId, job.id());
        file.write(() -> {
            file.put(Counter.FAILURES, everFailed + 1);
            return file.update(
                    "REPLACE INTO job VALUES (?, 'failed', NULL, ?, ?, ?, ?)",
                    job.id(),
                    System.currentTimeMillis(),
                    fault.code(),
                    fault.detail(),
                    job.record());
        });
        everFailed = everFailed + 1;
        size = size + 1;
    }

    /** The entry with the lowest id above the given one. */
    public Optional<FailedJob> firstAfter(long id) throws IOException {
        return file
                .use(() -> file.select(
                        row -> new FailedJob(
                                new JobDecoder().decode(row.getLong(1), row.getBytes(2)),
                                row.getLong(3),
                                row.getString(4),
                                row.getString(5)),
                        "SELECT id, record, failed_millis, code, error FROM job"
                                + " WHERE state = 'failed' AND id > ? ORDER BY id LIMIT 1",
                        id))
                .stream()
                .findFirst();
    }

    public Optional<FailedJob> find(long id) throws IOException {
        return firstAfter(id - 1).filter(entry -> entry.job().id() == id);
    }

    /** A job that was appended to the journal to retry a failed one. */
    public record Copy(long id, long original) {}

    /** Takes the originals off the list. Returns the ids of the copies that may run, the same whenever it is asked. */
    public synchronized Set<Long> claim(List<Copy> copies) throws IOException {
        Set<Long> winners = new HashSet<>();
        int taken = file.write(() -> {
            int rows = 0;
            for (Copy copy : copies) {
                rows += file.update(TAKE_OFF, copy.id, copy.original);
                if (file.number("SELECT retried_as FROM job WHERE id = ?", copy.original) == copy.id) {
                    winners.add(copy.id);
                }
            }
            return rows;
        });
        size = size - taken;
        return winners;
    }

    /** Returns those of the ids that were on the list. */
    public synchronized List<Long> discard(List<Long> ids) throws IOException {
        List<Long> discarded = file.write(() -> {
            List<Long> found = new ArrayList<>();
            for (long id : ids) {
                if (file.update(TAKE_OFF, 0, id) == 1) {
                    found.add(id);
                }
            }
            return found;
        });
        size = size - discarded.size();
        return discarded;
    }

    /** Forgets the rows that are off the list and that no replay can ask about any more. */
    public void prune(long releasedId) throws IOException {
        String finished = " FROM job WHERE state IN ('started', 'gone') AND id <= ?1 AND ifnull(retried_as, 0) <= ?1";
        if (file.use(() -> file.number("SELECT 1" + finished + " LIMIT 1", releasedId)) == 1) {
            file.write(() -> {
                file.put(Counter.PRUNED_THROUGH, releasedId);
                return file.update("DELETE" + finished, releasedId);
            });
        }
    }
}
