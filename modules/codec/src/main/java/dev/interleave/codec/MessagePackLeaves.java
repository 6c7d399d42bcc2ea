package dev.interleave.codec;

import dev.interleave.codec.MessagePackFormat.Kind;

/** The values of MessagePack items that have no items inside them. */
final class MessagePackLeaves {
    private MessagePackLeaves() {}

    /** For a str, bin or ext. It takes the array over. */
    static Value ofPayload(Kind kind, byte[] bytes) {
        return kind == Kind.STRING
                ? new StringValue(bytes)
                : kind == Kind.BINARY ? new BinaryValue(bytes) : new ExtensionValue(bytes);
    }

    /** For an item that is a header and nothing else. */
    static Value ofHeader(MessagePackFormat format, long argument) {
        return switch (format.kind()) {
            case UNSIGNED -> DecimalValue.ofUnsigned(argument);
            case SIGNED -> new IntegerValue(extendSign(argument, format.argumentSize()));
            case FLOAT -> new FloatValue(argument, format.argumentSize() == Float.BYTES);
            case BOOLEAN -> Value.of(argument == 1);
            case ARRAY -> ArrayValue.EMPTY;
            case MAP -> MapValue.EMPTY;
            default -> Value.NIL;
        };
    }

    private static long extendSign(long bits, int size) {
        int unused = size == 0 ? 0 : Long.SIZE - size * Byte.SIZE;
        return (bits << unused) >> unused;
    }
}
