package dev.interleave.rpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.queue.MpscLinkedQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class CombiningInboxTest {
    private final List<Integer> handled = new ArrayList<>();
    private final CombiningInbox<Integer> inbox =
            new CombiningInbox<>(new MpscLinkedQueue<>(), this::handle, Runnable::run, new LongAdder());

    private void handle(int message) {
        if (message == 1) {
            CompletableFuture.runAsync(() -> inbox.accept(2)).join();
        }
        handled.add(message);
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aSenderStopsSpinningAndLeavesItsMessageIfTheLogicStaysBusy() {
        inbox.accept(1);

        assertThat(handled).containsExactly(1, 2);
    }
}
