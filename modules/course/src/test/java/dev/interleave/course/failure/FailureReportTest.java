package dev.interleave.course.failure;

import static dev.interleave.course.failure.Reports.place;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.course.failure.broken.Failures;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs Lincheck on broken code for real, so a change in its output fails here. */
class FailureReportTest {
    private static final String QUEUE = "LinkedQueue.java";
    private static final String SLOT = "Slot.java";

    @Test
    void aQueueWithoutHelpingShowsThePauseAfterTheLinkAndTheThreadThatSpins() {
        FailureReport report = Reports.of(Failures.NO_HELPING);

        assertThat(report.summary())
                .contains("Thread 1 is stuck in a loop", place(QUEUE, "Node last = tail"))
                .contains("Thread 2 was paused after " + place(QUEUE, "NEXT.compareAndSet"));
        assertThat(report.terminal())
                .containsSubsequence(
                        Reports.INVARIANT,
                        "calls offer(2)",
                        "Node last = tail;",
                        "read tail -> Node#2",
                        "CAS last.next: null -> Node#1",
                        "the fatal switch",
                        "calls offer(1)",
                        "read last.next -> Node#1",
                        "!!! stuck")
                .doesNotContain("returns", Reports.HINT);
    }

    @Test
    void aSpinThatIsCutShortKeepsTheReadThatExplainsIt() {
        FailureReport report = Reports.of(Failures.NO_HELPING_BY_CONTINUE);

        assertThat(report.summary()).contains("by itself (" + place(QUEUE, "Node seen = tail"));
        assertThat(report.terminal()).containsSubsequence("the fatal switch", "read seen.next -> Node#1", "!!! stuck");
    }

    @Test
    void aLostElementShowsTheResultsAndTheReadThatWentStale() {
        FailureReport report = Reports.of(Failures.WRONG_RESULTS);

        assertThat(report.summary())
                .contains("offer(1) -> true, offer(2) -> true, poll() -> 2, poll() -> null")
                .contains("It had read tail as Node#2; Thread 1 then made it Node#3.");
        assertThat(report.terminal())
                .containsSubsequence("the fatal switch", "write last.next = Node#3", "write last.next = Node#1");
    }

    @Test
    void anExceptionIsTracedToTheLineThatThrewIt() {
        assertThat(Reports.of(Failures.EXCEPTION).summary())
                .startsWith("NullPointerException")
                .contains(place(QUEUE, "return head.element"), "It had read head as Node#2");
    }

    @Test
    void aSynchronizedMethodIsFoundAlthoughItsLockHasNoLine() {
        assertThat(Reports.of(Failures.TAKES_A_LOCK).summary())
                .contains("stuck at a lock that another thread holds (" + place(QUEUE, "public synchronized"));
    }

    @Test
    void aLostUpdateSplitsOneLine() {
        FailureReport report = Reports.of(Failures.LOST_UPDATE);

        assertThat(report.summary())
                .startsWith("the count after two increments: expected: <2> but was: <1>")
                .contains("paused in the middle of Slot.java:")
                .containsPattern("It had read count as 0; Thread \\d then made it 1");
    }

    @Test
    void methodReferencesAndAtomicsGetTheNamesThatTheSourceGivesThem() {
        assertThat(Reports.of(Failures.TWO_WINNERS).terminal())
                .containsSubsequence(
                        "calls pass()",
                        "swap state: \"open\" -> \"closing\"",
                        "the fatal switch",
                        "calls pass()",
                        "swap state: \"closing\" -> \"closing\"",
                        "write state = \"closed\" (release)")
                .doesNotContain("AtomicReference#", "run()");
    }

    @Test
    void locksAndConditionsAreSingleSteps() {
        FailureReport report = Reports.of(Failures.LOST_SIGNAL);

        assertThat(report.summary())
                .contains("stuck inside filled.awaitUninterruptibly() (" + place(SLOT, "filled.await"));
        assertThat(report.terminal())
                .containsSubsequence(
                        "read value -> null",
                        "inside lock.lock()",
                        "write value = \"a | <b>\"",
                        "call filled.signal()",
                        "call lock.unlock()",
                        "call lock.lock()",
                        "!!! stuck");
    }

    @Test
    void aDeadlockNamesWhereEachThreadIsStuck() {
        assertThat(Reports.of(Failures.DEADLOCK).summary())
                .contains("Thread 1 is stuck at a lock", "Thread 2 is stuck at a lock")
                .doesNotContain("Main Thread");
    }

    @Test
    void anEndlessLoopIsFolded() {
        assertThat(Reports.of(Failures.LIVELOCK).terminal())
                .containsSubsequence("write count = 2", "read count -> 2", "rounds, all alike", "!!! stuck in a loop")
                .doesNotContain("fatal");
    }

    @Test
    void aFailureOfOneThreadBlamesNoSwitch() {
        FailureReport report = Reports.of(Failures.SIGNAL_WITHOUT_LOCK);

        assertThat(report.summary()).matches("IllegalMonitorStateException \\(Slot.java:\\d+\\)");
        assertThat(report.terminal()).contains("filled.signal() throws").doesNotContain("fatal");
    }

    @ParameterizedTest
    @EnumSource
    void noFrameworkNoiseIsLeft(Failures failure) {
        FailureReport report = Reports.of(failure);

        assertThat(report.hasSchedule()).isTrue();
        assertThat(report.terminal().lines()).hasSizeLessThan(40);
        assertThat(report.terminal() + report.html())
                .doesNotContain(
                        "incheck", "Failures.", "AbstractQueued", "Lambda#", "&lt;init", "<init", "<local", "junit");
    }

    @Test
    void windowsLineEndingsAndAByteOrderMarkChangeNothing() {
        String failure = Reports.text(Failures.NO_HELPING);
        String source = Reports.source(QUEUE);

        FailureReport saved =
                Reports.of(failure.replace("\n", "\r\n"), Map.of(QUEUE, "\uFEFF" + source.replace("\n", "\r\n")));

        assertThat(saved.html())
                .isEqualTo(Reports.of(failure, Map.of(QUEUE, source)).html());
    }

    @Test
    void aReportCutOffAnywhereStillGivesAPage() {
        String failure = Reports.text(Failures.WRONG_RESULTS);
        Map<String, String> sources = Map.of(QUEUE, Reports.source(QUEUE));

        for (int length = 0; length < failure.length(); length += 97) {
            FailureReport report = Reports.of(failure.substring(0, length), sources);
            assertThat(report.summary()).isNotBlank();
            assertThat(report.terminal()).startsWith(Reports.INVARIANT);
            assertThat(report.html()).contains("</html>");
        }
    }

    @Test
    void aStackTraceKeepsOnlyTheStudentsFrames() {
        FailureReport report = Reports.of("""
                java.lang.IllegalStateException: full
                \tat java.base/java.util.AbstractQueue.add(AbstractQueue.java:98)
                \tat app//dev.interleave.Slot.put(Slot.java:18)
                \tat org.junit.Runner.run(Runner.java:5)
                \t... 3 more
                """);

        assertThat(report.hasSchedule()).isFalse();
        assertThat(report.summary()).isEqualTo("IllegalStateException: full (Slot.java:18)");
        assertThat(report.terminal()).contains("in put() at Slot.java:18", "18  value = next;");
        assertThat(report.terminal() + report.html()).doesNotContain("AbstractQueue", "junit", "3 more");
    }

    @Test
    void aLineBeyondTheEndOfTheFileIsNotShown() {
        assertThat(Reports.of("Slot.java:9999: error: what?").terminal()).endsWith("Slot.java:9999: error: what?");
    }

    @Test
    void theStudentsTextStaysText() {
        FailureReport report =
                Reports.of("<img src=x> \u001b[2J at A.java:1", Map.of("A.java", "// </script><img src=y>"));

        assertThat(report.html()).contains("&lt;img src").doesNotContain("<img");
        assertThat(report.terminal()).doesNotContain("\u001b");
    }
}
