package dev.interleave.dispatcher;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.interleave.dispatcher.StealPolicy.Verdict;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StealPolicyTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            single messages,              TINY,           100,  300,   12000
            the same on a cold cache,     UNSURE,          20,   60,   12000
            one long turn,                WORTH_STEALING,   0,    0,   12000
            turns of ten microseconds,    WORTH_STEALING,   1,    1,   12000
            quick pairs of their own,     WORTH_STEALING, 100, 1600,   12000
            a thief that was descheduled, WORTH_STEALING, 100,  100, 1000000
            """)
    void onlyQuickAndShortTasksAreTiny(String workload, Verdict verdict, long tasks, long turns, long nanos) {
        assertEquals(verdict, StealPolicy.judge(tasks, turns, nanos), workload);
    }

    @Test
    void tasksThatNeverTurnOutTinyAreMostlyStolen() {
        StealPolicy policy = new StealPolicy();

        long leftAlone = IntStream.range(0, 320)
                .filter(look -> policy.leavesAloneAfter(Verdict.UNSURE))
                .count();

        assertEquals(40, leftAlone);
    }

    @Test
    void tasksThatWereTinyGetTimeToWarmUpAfterASteal() {
        StealPolicy policy = new StealPolicy();
        IntStream.range(0, StealPolicy.WARM_UP_LOOKS).forEach(look -> policy.leavesAloneAfter(Verdict.UNSURE));

        List<Boolean> leftAlone = Stream.of(Verdict.UNSURE, Verdict.TINY, Verdict.WORTH_STEALING, Verdict.UNSURE)
                .map(policy::leavesAloneAfter)
                .toList();

        assertEquals(List.of(false, true, false, true), leftAlone);
    }
}
