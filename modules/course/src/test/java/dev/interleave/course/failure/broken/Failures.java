package dev.interleave.course.failure.broken;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;

/** Each kind of failure that Lincheck reports, provoked for real. */
public enum Failures {
    WRONG_RESULTS(() -> check(NoCas.class, false, List.of(), offer(NoCas.class, 1), offer(NoCas.class, 2), 2)),
    NO_HELPING(() -> check(NoHelping.class, true, List.of(), offer(NoHelping.class, 1), offer(NoHelping.class, 2), 0)),
    NO_HELPING_BY_CONTINUE(
            () -> check(Retrying.class, true, List.of(), offer(Retrying.class, 1), offer(Retrying.class, 2), 0)),
    TAKES_A_LOCK(() -> check(Locked.class, true, List.of(), offer(Locked.class, 1), offer(Locked.class, 2), 0)),
    EXCEPTION(() -> check(
            CheckThenAct.class,
            false,
            List.of(offer(CheckThenAct.class, 1)),
            poll(CheckThenAct.class),
            poll(CheckThenAct.class),
            0)),
    LOST_UPDATE(() -> Lincheck.runConcurrentTest(1000, () -> {
        Slot slot = new Slot();
        inParallel(slot::increment, () -> slot.increment());
        assertEquals(2, slot.count(), "the count after two increments");
    })),
    TWO_WINNERS(() -> Lincheck.runConcurrentTest(1000, () -> {
        Latch latch = new Latch();
        inParallel(latch::pass, latch::pass);
        assertEquals(1, latch.passed());
    })),
    LOST_SIGNAL(() -> Lincheck.runConcurrentTest(1000, () -> {
        Slot slot = new Slot();
        inParallel(() -> slot.put("a | <b>"), () -> slot.takeCheckingOutsideTheLock());
    })),
    SIGNAL_WITHOUT_LOCK(() -> Lincheck.runConcurrentTest(1000, () -> new Slot().putWithoutTheLock("a"))),
    DEADLOCK(() -> Lincheck.runConcurrentTest(1000, () -> {
        Slot slot = new Slot();
        inParallel(() -> slot.leftThenRight(), () -> slot.rightThenLeft());
    })),
    LIVELOCK(() -> Lincheck.runConcurrentTest(1000, () -> {
        Slot slot = new Slot();
        inParallel(() -> slot.spinUntilCountIsOne(), () -> {
            slot.increment();
            slot.increment();
        });
    }));

    /**
     * Lincheck interleaves accesses only to objects that it has seen escape. On JDK 25 it does not see them escape
     * through a thread's task, but it does through a static field.
     */
    @SuppressWarnings("unused")
    private static Runnable[] published;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
    private final Runnable test;

    Failures(Runnable test) {
        this.test = test;
    }

    /** Runs the model checker and returns its failure as a test runner prints it. */
    public String provoke() {
        try {
            test.run();
        } catch (AssertionError failure) {
            StringWriter text = new StringWriter();
            failure.printStackTrace(new PrintWriter(text));
            return text.toString();
        }
        throw new IllegalStateException(this + " passed");
    }

    private static void inParallel(Runnable first, Runnable second) {
        published = new Runnable[] {first, second};
        Thread one = new Thread(first);
        Thread two = new Thread(second);
        one.start();
        two.start();
        try {
            one.join();
            two.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void check(
            Class<?> subject, boolean lockFree, List<Actor> before, Actor first, Actor second, int pollsAfter) {
        List<Actor> after = Collections.nCopies(pollsAfter, poll(subject));
        new ModelCheckingOptions()
                .iterations(0)
                .invocationsPerIteration(300)
                .minimizeFailedScenario(false)
                .checkObstructionFreedom(lockFree)
                .sequentialSpecification(Specification.class)
                .addCustomScenario(new ExecutionScenario(before, List.of(List.of(first), List.of(second)), after, null))
                .check(subject);
    }

    private static Actor offer(Class<?> subject, int element) {
        return operation(subject, "offer", List.of(element));
    }

    private static Actor poll(Class<?> subject) {
        return operation(subject, "poll", List.of());
    }

    private static Actor operation(Class<?> subject, String name, List<?> arguments) {
        var method = Arrays.stream(subject.getMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return new Actor(method, arguments, false, false, false, false, false);
    }

    public static final class Specification {
        private final Queue<Integer> queue = new ArrayDeque<>();

        public boolean offer(int element) {
            return queue.offer(element);
        }

        public Integer poll() {
            return queue.poll();
        }
    }

    public static class NoCas {
        final LinkedQueue queue = new LinkedQueue();

        @Operation
        public boolean offer(int element) {
            return queue.offerWithoutCas(element);
        }

        @Operation
        public Integer poll() {
            return queue.poll();
        }
    }

    public static final class NoHelping extends NoCas {
        @Override
        public boolean offer(int element) {
            return queue.offerWithoutHelping(element);
        }
    }

    public static final class Retrying extends NoCas {
        @Override
        public boolean offer(int element) {
            return queue.offerRetryingEarly(element);
        }
    }

    public static final class Locked extends NoCas {
        @Override
        public boolean offer(int element) {
            return queue.offerWithLock(element);
        }
    }

    public static final class CheckThenAct extends NoCas {
        @Override
        public Integer poll() {
            return queue.pollCheckingFirst();
        }
    }
}
