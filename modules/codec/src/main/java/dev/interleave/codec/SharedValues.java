package dev.interleave.codec;

import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Values that recur, so that decoding one makes no new object: small whole numbers, and short names such as methods and
 * the keys of maps. All decoders share the names without a lock: an entry has only final fields, and a lost one is only
 * a miss.
 */
final class SharedValues {
    /** With a mark for its length, a name fits in a long. */
    private static final int MAX_NAME_LENGTH = Long.BYTES - 1;

    private static final int SLOT_BITS = 8;

    private record Name(long packed, StringValue value) {}

    private static final @Nullable Name[] NAMES = new Name[1 << SLOT_BITS];
    private static final IntegerValue[] INTEGERS =
            LongStream.range(0, 128).mapToObj(IntegerValue::new).toArray(IntegerValue[]::new);

    private SharedValues() {}

    static IntegerValue integer(long value) {
        return value >= 0 && value < INTEGERS.length ? INTEGERS[(int) value] : new IntegerValue(value);
    }

    static StringValue name(byte[] bytes, int start, int length) {
        if (length > MAX_NAME_LENGTH || start > bytes.length - Long.BYTES) {
            return new StringValue(ByteArrays.copy(bytes, start, length));
        }
        long mark = 1L << (length * Byte.SIZE);
        long packed = mark | (ByteArrays.littleEndianLong(bytes, start) & (mark - 1));
        int slot = (int) ((packed * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - SLOT_BITS));
        Name name = NAMES[slot];
        if (name == null || name.packed() != packed) {
            name = new Name(packed, new StringValue(ByteArrays.copy(bytes, start, length)));
            NAMES[slot] = name;
        }
        return name.value();
    }
}
