package dev.interleave.course.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE_INTERESTING;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * A jcstress test for each way in which one can end. All but one have one actor, so that any machine gives the same
 * answer.
 */
public final class Races {
    private Races() {}

    @JCStressTest
    @State
    @Outcome(id = "1", expect = ACCEPTABLE)
    public static class Right {
        private final AtomicInteger count = new AtomicInteger();

        @Actor
        public void increment(I_Result result) {
            result.r1 = count.incrementAndGet();
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "0", expect = FORBIDDEN, desc = "The update was lost.")
    public static class Wrong {
        @Actor
        public void increment(I_Result result) {
            result.r1 = 0;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "0", expect = ACCEPTABLE_INTERESTING, desc = "Reordered.")
    public static class TwinThatShows {
        @Actor
        public void read(I_Result result) {
            result.r1 = 0;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "1", expect = ACCEPTABLE)
    @Outcome(id = "0", expect = ACCEPTABLE_INTERESTING, desc = "Reordered.")
    public static class TwinThatHides {
        @Actor
        public void read(I_Result result) {
            result.r1 = 1;
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "1", expect = ACCEPTABLE)
    public static class Throws {
        @Actor
        public void fail(I_Result result) {
            throw new IllegalStateException("no such element");
        }
    }

    @JCStressTest
    @State
    @Outcome(id = "0", expect = ACCEPTABLE)
    public static class TwoActors {
        @Actor
        public void first(I_Result result) {}

        @Actor
        public void second(I_Result result) {}
    }
}
