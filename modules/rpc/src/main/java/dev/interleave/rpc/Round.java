package dev.interleave.rpc;

import dev.interleave.io.FrontEnd;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Gathers one reader's batches for one mailbox until that reader has served every ready socket. The logic thread is then
 * woken once for up to 16 of them, and a lone batch waits for nothing.
 */
final class Round {
    /** The logic should not sit idle while the reader goes through a thousand sockets. */
    private static final int MAX_BATCHES = 16;

    private final Consumer<Logic.Work> mailbox;
    private final Runnable end = this::end;
    private final List<Logic.Work> gathered = new ArrayList<>();
    private boolean underWay;

    Round(Consumer<Logic.Work> mailbox) {
        this.mailbox = mailbox;
    }

    void add(Logic.Work work) {
        gathered.add(work);
        if (!underWay) {
            FrontEnd.afterReadySockets(end);
            underWay = true;
        }
        if (gathered.size() >= MAX_BATCHES) {
            flush();
        }
    }

    private void end() {
        underWay = false;
        flush();
    }

    private void flush() {
        if (!gathered.isEmpty()) {
            Logic.Work all = gathered.size() == 1 ? gathered.get(0) : new Logic.Several(List.copyOf(gathered));
            gathered.clear();
            mailbox.accept(all);
        }
    }
}
