package dev.interleave.rpc;

import dev.interleave.queue.Deadline;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The Logic stage: gives a {@link Service} its calls. One thread runs it at a time, though not always the same. */
final class LogicStage {
    private static final System.Logger LOG = System.getLogger(LogicStage.class.getName());

    sealed interface Work permits CallBatch, Coalesced, Stop {}

    /** Several batches in one message; see {@link BatchCoalescer}. */
    record Coalesced(List<Work> parts) implements Work {}

    record Stop(Deadline deadline, CompletableFuture<Boolean> done) implements Work {}

    private final Service service;

    /** New for each batch, since each store in a long-lived object costs a garbage collector's barrier. */
    private Replies replies = new Replies();

    /**
     * Calls that wait because their clients have too many unread replies. Pausing the reader is not enough: one read may bring
     * thousands of small calls, each with a huge result.
     */
    private final Map<RpcSession, CallBatch> heldBack = new LinkedHashMap<>();

    /** Plain, since a thread only asks whether it is itself here, and it sees its own writes. */
    private @Nullable Thread running;

    private boolean stopping;

    LogicStage(Service service) {
        this.service = service;
    }

    /** What a service throws fails only its call. If this class fails, as when memory runs out, other work must go on. */
    void perform(Work work) {
        try {
            tryToPerform(work);
        } catch (RuntimeException | Error failure) {
            LOG.log(Level.ERROR, "the logic stage failed", failure);
        }
    }

    private void tryToPerform(Work work) {
        if (work instanceof Coalesced coalesced) {
            coalesced.parts().forEach(this::perform);
        } else if (work instanceof Stop stop) {
            stop(stop.deadline());
            stop.done().complete(true);
        } else if (work instanceof CallBatch batch && !stopping) {
            CallBatch earlier = heldBack.isEmpty() ? null : heldBack.remove(batch.session);
            if (earlier != null) {
                earlier.addAll(batch);
                run(earlier);
            } else if (!batch.isEmpty()) {
                run(batch);
            }
        }
    }

    /** Returns where to gather an answer, if the calling thread is running a batch, which flushes at its end. */
    @Nullable
    Replies repliesOfThisThread() {
        return Thread.currentThread().equals(running) ? replies : null;
    }

    private void run(CallBatch batch) {
        running = Thread.currentThread();
        try {
            handleWhileThereIsRoom(batch);
            replies.flush();
            service.endOfBatch();
        } catch (Throwable failure) {
            LOG.log(Level.ERROR, "the service failed at the end of a batch", failure);
        } finally {
            running = null;
            replies.flush();
            replies = new Replies();
        }
    }

    private void handleWhileThereIsRoom(CallBatch batch) {
        while (!batch.isEmpty()) {
            replies.flush();
            long room =
                    stopping ? Integer.MAX_VALUE : batch.session.connection().outputRoom();
            if (room == 0) {
                // The session sends us an empty batch when there is room again.
                heldBack.put(batch.session, batch);
                return;
            }
            long full = replies.costSoFar() + room;
            while (replies.costSoFar() < full && !batch.isEmpty()) {
                handle(batch.take());
            }
        }
    }

    private void handle(Call call) {
        call.logic = this;
        RpcError refusal = call.error;
        try {
            if (call.result == null && refusal == null) {
                service.handle(call);
                return;
            }
            if (refusal != null && refusal.isMalformedMessage()) {
                service.malformed(refusal.message());
            }
            call.answer(call.result, refusal);
        } catch (Throwable failure) {
            call.answer(null, refusal != null ? refusal : RpcError.of(failure));
            LOG.log(Level.WARNING, "the service failed on " + call, failure);
        }
    }

    private void stop(Deadline deadline) {
        stopping = true;
        heldBack.values().forEach(this::run);
        heldBack.clear();
        try {
            service.stop(deadline);
        } catch (Throwable failure) {
            LOG.log(Level.ERROR, "the service failed to stop", failure);
        }
    }
}
