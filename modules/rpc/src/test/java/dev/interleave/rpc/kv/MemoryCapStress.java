package dev.interleave.rpc.kv;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Two shards ask for the last of the memory. */
@JCStressTest
@Outcome(
        id = {"6, 0, 6", "0, 7, 7"},
        expect = ACCEPTABLE,
        desc = "One of them got it")
@Outcome(expect = FORBIDDEN, desc = "Both or neither got it, or the count is wrong")
@State
public class MemoryCapStress {
    private final MemoryCap cap = new MemoryCap(10);
    private final MemoryCap.Account first = cap.newAccount();
    private final MemoryCap.Account second = cap.newAccount();

    @Actor
    public void firstShard(III_Result result) {
        result.r1 = first.tryAdd(6) ? 6 : 0;
    }

    @Actor
    public void secondShard(III_Result result) {
        result.r2 = second.tryAdd(7) ? 7 : 0;
    }

    @Arbiter
    public void used(III_Result result) {
        result.r3 = (int) cap.usedBytes();
    }
}
