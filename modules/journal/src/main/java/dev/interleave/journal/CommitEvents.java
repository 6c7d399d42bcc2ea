package dev.interleave.journal;

import java.util.concurrent.Executor;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * Tells JDK Flight Recorder of group commits, by standing between {@link GroupCommit} and the thread that runs its
 * flushes. No event class is touched before Flight Recorder is in use, because that would start it up, which is slow.
 */
final class CommitEvents implements Executor {
    private final Executor writer;

    /** Confined to the writer's thread. */
    private @Nullable Commit running;

    CommitEvents(Executor writer) {
        this.writer = writer;
    }

    @Override
    public void execute(Runnable flush) {
        if (FlightRecorder.isInitialized() && Request.PROBE.isEnabled()) {
            new Request().commit();
        }
        boolean recorded = FlightRecorder.isInitialized() && Commit.PROBE.isEnabled();
        writer.execute(recorded ? () -> runRecorded(flush) : flush);
    }

    private void runRecorded(Runnable flush) {
        Commit event = new Commit();
        running = event;
        event.begin();
        try {
            flush.run();
        } finally {
            running = null;
            event.commit();
        }
    }

    /** Call this from within the flush. */
    void note(Outcome outcome) {
        if (running != null) {
            running.firstId = outcome.firstId();
            running.records = outcome.lastId() - outcome.firstId() + 1;
            running.durable = outcome instanceof Outcome.Durable;
        }
    }

    /** Returns null unless syncs are being recorded. */
    static @Nullable Sync beginSync(long bytes) {
        if (!FlightRecorder.isInitialized() || !Sync.PROBE.isEnabled()) {
            return null;
        }
        Sync event = new Sync();
        event.bytes = bytes;
        event.begin();
        return event;
    }

    @Name("dev.interleave.CommitRequest")
    @Label("Group Commit Request")
    @Description("Records wait in a journal, and its thread is asked to commit them")
    @Category({"Interleave", "Journal"})
    @StackTrace(false)
    static final class Request extends Event {
        /** Never committed: it answers {@code isEnabled} without an allocation. */
        static final Request PROBE = new Request();
    }

    @Name("dev.interleave.GroupCommit")
    @Label("Group Commit")
    @Description("The journal's thread writes and syncs every record that has gathered, and announces the outcome")
    @Category({"Interleave", "Journal"})
    @StackTrace(false)
    static final class Commit extends Event {
        static final Commit PROBE = new Commit();

        @Label("First Record")
        long firstId;

        @Label("Records")
        long records;

        @Label("Durable")
        boolean durable;
    }

    @Name("dev.interleave.Sync")
    @Label("Journal Sync")
    @Description("The part of a group commit that waits for the disk")
    @Category({"Interleave", "Journal"})
    @StackTrace(false)
    static final class Sync extends Event {
        static final Sync PROBE = new Sync();

        @Label("Bytes")
        @DataAmount
        long bytes;
    }
}
