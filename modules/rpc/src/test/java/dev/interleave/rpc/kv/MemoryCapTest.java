package dev.interleave.rpc.kv;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.interleave.checker.Checker;
import dev.interleave.checker.Threads;
import dev.interleave.checker.spec.Specification;
import org.junit.jupiter.api.Test;

class MemoryCapTest {
    private static final long CAP = 10;

    private static final class Model {
        long used = 3;

        boolean tryAdd(long bytes) {
            boolean fits = used + bytes <= CAP;
            used += fits ? bytes : 0;
            return fits;
        }
    }

    /** Two shards with 3 bytes in use, and some credit each. */
    private static final class Shards {
        final MemoryCap cap = new MemoryCap(CAP);
        final MemoryCap.Account first = cap.newAccount();
        final MemoryCap.Account second = cap.newAccount();

        Shards() {
            first.tryAdd(2);
            second.tryAdd(1);
        }
    }

    @Test
    void refusesOnlyWhatDoesNotFit() {
        Checker.defaults()
                .maxRuns(2_000)
                .verifyLinearizable(() -> Specification.of(Shards::new, Model::new)
                        .operation("first.tryAdd(3)", (it, n) -> it.first.tryAdd(3), (model, n) -> model.tryAdd(3))
                        .operation("second.tryAdd(1)", (it, n) -> it.second.tryAdd(1), (model, n) -> model.tryAdd(1))
                        .operation("tryAdd(7)", (it, n) -> it.cap.tryAdd(7), (model, n) -> model.tryAdd(7))
                        .query("usedBytes()", (it, n) -> it.cap.usedBytes(), (model, n) -> model.used));
    }

    @Test
    void bytesThatMoveFromOneShardToAnotherAreNotCountedTwice() {
        Checker.check(() -> {
            Shards shards = new Shards();

            Threads.runAll(
                    () -> {
                        shards.first.tryAdd(-1);
                        shards.second.tryAdd(1);
                    },
                    () -> assertTrue(shards.cap.tryAdd(7), "At no time were more than 3 of the 10 bytes in use."));
        });
    }
}
