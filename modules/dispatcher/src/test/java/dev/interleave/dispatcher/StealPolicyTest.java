package dev.interleave.dispatcher;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.interleave.dispatcher.StealPolicy.Verdict;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StealPolicyTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            single messages,              TINY,           100,  300,   12000
            the same on a cold cache,     UNSURE,          20,   60,   12000
            one long turn,                WORTH_STEALING,   0,    0,   12000
            turns of two microseconds,    WORTH_STEALING,   6,    6,   12000
            quick pairs of their own,     WORTH_STEALING, 100, 1600,   12000
            a thief that was descheduled, WORTH_STEALING, 100,  100, 1000000
            """)
    void onlyQuickAndShortTasksAreTiny(String workload, Verdict verdict, long tasks, long turns, long nanos) {
        assertEquals(verdict, StealPolicy.judge(tasks, turns, nanos), workload);
    }
}
