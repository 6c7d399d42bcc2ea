package dev.interleave.offload.worker;

import dev.interleave.offload.job.Job;
import java.util.List;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * Tells JDK Flight Recorder of batches: their ids and sizes, never their SQL or values. The event class is not touched
 * before Flight Recorder is in use, because that would start it up, which is slow.
 */
final class BatchEvents {
    private BatchEvents() {}

    /** Returns null unless batches are being recorded, and for a batch that only moves the position. */
    static @Nullable Batch begin(List<Job> jobs) {
        if (!FlightRecorder.isInitialized() || !Batch.PROBE.isEnabled() || jobs.isEmpty()) {
            return null;
        }
        Batch event = new Batch();
        event.jobs = jobs.size();
        event.firstId = jobs.get(0).id();
        event.lastId = jobs.get(jobs.size() - 1).id();
        event.begin();
        return event;
    }

    @Name("dev.interleave.SqlBatch")
    @Label("SQL Batch")
    @Description("A SQL worker runs a batch of jobs on the database, and commits them with its progress record")
    @Category({"Interleave", "SQL"})
    @StackTrace(false)
    static final class Batch extends Event {
        /** Never committed: it answers {@code isEnabled} without an allocation. */
        static final Batch PROBE = new Batch();

        @Label("Jobs")
        int jobs;

        @Label("First Job")
        long firstId;

        @Label("Last Job")
        long lastId;

        @Label("Settled")
        @Description("Whether every job was committed or set aside as failed. If not, the rest will be tried again")
        boolean settled;

        void finish(long position) {
            settled = position >= lastId;
            commit();
        }
    }
}
