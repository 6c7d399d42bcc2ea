package dev.interleave.course.failure.broken;

import java.util.concurrent.atomic.AtomicReference;

/** Should let one caller through, but lets a second in while the first is on its way. */
public final class Latch {
    private final AtomicReference<String> state = new AtomicReference<>("open");
    private int passed;

    public void pass() {
        if (!state.getAndSet("closing").equals("closed")) {
            state.lazySet("closed");
            passed++;
        }
    }

    public int passed() {
        return passed;
    }
}
