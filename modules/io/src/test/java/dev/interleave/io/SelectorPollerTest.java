package dev.interleave.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SelectorPollerTest {
    /** Our loop always takes its handlers last, but a student's may as rightly end a round with its tasks. */
    @Test
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void doesNotBlockWhileSomethingThatWasPutOffIsDue() throws IOException {
        try (SelectorPoller poller = new SelectorPoller()) {
            Runnable putOff = () -> {};
            poller.afterReady(putOff);

            poller.await();

            assertThat(poller.nextReady()).isSameAs(putOff);
        }
    }
}
