package dev.interleave.codec;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** Two decoders meet one name at once. It is drawn from far more names than the table holds, so both may store it. */
@JCStressTest
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "Both get the name that they read.")
@Outcome(expect = FORBIDDEN, desc = "One gets another name, or a half-made one.")
@State
public class SharedNamesStress {
    private static final int LENGTH = Integer.BYTES;

    private final byte[] input = ByteBuffer.allocate(Long.BYTES)
            .putInt(ThreadLocalRandom.current().nextInt())
            .array();

    @Actor
    public void oneReader(ZZ_Result result) {
        result.r1 = getsItsName();
    }

    @Actor
    public void anotherReader(ZZ_Result result) {
        result.r2 = getsItsName();
    }

    private boolean getsItsName() {
        return Arrays.equals(SharedValues.name(input, 0, LENGTH).toByteArray(), Arrays.copyOf(input, LENGTH));
    }
}
