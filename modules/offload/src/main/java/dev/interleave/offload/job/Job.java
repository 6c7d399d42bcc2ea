package dev.interleave.offload.job;

import dev.interleave.codec.Value;
import dev.interleave.offload.delivery.Numbered;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A job as it is read from the journal, and what has become of it so far. It belongs to one thread. */
public final class Job implements Numbered {

    private enum State {
        NOT_RUN,
        RAN,
        FAILED
    }

    private final long id;

    // A worker goes over each batch several times, and is faster if all that it then reads is in this one object.
    private final int partition;
    private final boolean awaited;
    private final long acceptedMillis;
    private final long retryOf;
    private final boolean hasIdempotencyKey;
    private final @Nullable String onlySql;
    private final int recordBytes;

    private final JobRequest request;
    private final byte[] record;

    /** For an atomic job only. */
    private final long @Nullable [] updateCounts;

    private long updateCount;
    private State state = State.NOT_RUN;

    Job(long id, int partition, boolean awaited, long acceptedMillis, long retryOf, JobRequest request, byte[] record) {
        this.id = id;
        this.partition = partition;
        this.awaited = awaited;
        this.acceptedMillis = acceptedMillis;
        this.retryOf = retryOf;
        hasIdempotencyKey = request.idempotencyKey() != null;
        onlySql = request.atomic() || request.problem() != null
                ? null
                : request.first().sql();
        this.request = request;
        this.record = record;
        recordBytes = record.length;
        updateCounts = request.atomic() ? new long[request.statements().size()] : null;
    }

    @Override
    public long id() {
        return id;
    }

    public int partition() {
        return partition;
    }

    /** Tells whether the client that sent it waits for the update count. */
    public boolean awaited() {
        return awaited;
    }

    public long acceptedMillis() {
        return acceptedMillis;
    }

    /** Returns the failed job of which this is a copy, or 0. */
    public long retryOf() {
        return retryOf;
    }

    public boolean hasIdempotencyKey() {
        return hasIdempotencyKey;
    }

    /** Tells whether it is one statement with this SQL, and is not known to be bad. */
    public boolean isOnly(String sql) {
        return sql.equals(onlySql);
    }

    public JobRequest request() {
        return request;
    }

    /** Returns the job as it is stored; not a copy. */
    public byte[] record() {
        return record;
    }

    public int recordBytes() {
        return recordBytes;
    }

    /** Notes a run of one statement. It replaces an earlier one, because only the latest can be the one that commits. */
    public void ran(int statement, long count) {
        if (updateCounts == null) {
            updateCount = count;
        } else {
            updateCounts[statement] = count;
        }
        state = State.RAN;
    }

    /** Notes that the job is on the failed list. */
    public void failed() {
        state = State.FAILED;
    }

    public boolean hasFailed() {
        return state == State.FAILED;
    }

    /** Tells whether the job has run and has not failed. Once the position has passed it, that run was committed. */
    public boolean hasRun() {
        return state == State.RAN;
    }

    /** Returns the reply to {@code execute}: the update count, or an array of them for an atomic job. */
    public Value result() {
        return updateCounts != null
                ? Value.array(Arrays.stream(updateCounts).mapToObj(Value::of).toList())
                : Value.of(updateCount);
    }
}
