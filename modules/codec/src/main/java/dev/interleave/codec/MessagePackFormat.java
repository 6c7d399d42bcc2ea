package dev.interleave.codec;

/**
 * What the first byte of a MessagePack item says: the table from the format's specification.
 *
 * <p>Every item has a header that carries one number, its <em>argument</em>: the value of a scalar, the length of a
 * str, bin or ext, or the entries of an array or map. A small argument is implied by the first byte. A larger one
 * follows it, big-endian.
 *
 * @param argumentSize how many bytes of argument follow the first byte: 0, 1, 2, 4 or 8
 * @param impliedArgument the argument when none follow, and otherwise 0
 */
record MessagePackFormat(Kind kind, int argumentSize, int impliedArgument) {
    enum Kind {
        NIL,
        /** The argument is 0 or 1. */
        BOOLEAN,
        /** The argument is the number, without a sign. */
        UNSIGNED,
        /** The argument is the number, in two's complement of {@code argumentSize} bytes. An implied one is as it is. */
        SIGNED,
        /** The argument is the bits of a float or a double. */
        FLOAT,
        STRING,
        BINARY,
        /** One byte of type comes before the data, and the argument does not count it. */
        EXTENSION,
        ARRAY,
        MAP,
        /** 0xc1, which the specification never uses. */
        INVALID
    }

    private static final MessagePackFormat[] BY_FIRST_BYTE = new MessagePackFormat[256];

    static {
        for (int first = 0; first < BY_FIRST_BYTE.length; first++) {
            BY_FIRST_BYTE[first] = describe(first);
        }
    }

    static MessagePackFormat of(int firstByte) {
        return BY_FIRST_BYTE[firstByte & 0xff];
    }

    private static MessagePackFormat describe(int first) {
        if (first <= 0x7f) {
            return implied(Kind.UNSIGNED, first);
        } else if (first <= 0x8f) {
            return implied(Kind.MAP, first - 0x80);
        } else if (first <= 0x9f) {
            return implied(Kind.ARRAY, first - 0x90);
        } else if (first <= 0xbf) {
            return implied(Kind.STRING, first - 0xa0);
        }
        return switch (first) {
            case 0xc0 -> implied(Kind.NIL, 0);
            case 0xc1 -> implied(Kind.INVALID, 0);
            case 0xc2, 0xc3 -> implied(Kind.BOOLEAN, first - 0xc2);
            case 0xc4, 0xc5, 0xc6 -> following(Kind.BINARY, 1 << (first - 0xc4));
            case 0xc7, 0xc8, 0xc9 -> following(Kind.EXTENSION, 1 << (first - 0xc7));
            case 0xca, 0xcb -> following(Kind.FLOAT, 4 << (first - 0xca));
            case 0xcc, 0xcd, 0xce, 0xcf -> following(Kind.UNSIGNED, 1 << (first - 0xcc));
            case 0xd0, 0xd1, 0xd2, 0xd3 -> following(Kind.SIGNED, 1 << (first - 0xd0));
            case 0xd4, 0xd5, 0xd6, 0xd7, 0xd8 -> implied(Kind.EXTENSION, 1 << (first - 0xd4));
            case 0xd9, 0xda, 0xdb -> following(Kind.STRING, 1 << (first - 0xd9));
            case 0xdc, 0xdd -> following(Kind.ARRAY, 2 << (first - 0xdc));
            case 0xde, 0xdf -> following(Kind.MAP, 2 << (first - 0xde));
            default -> implied(Kind.SIGNED, (byte) first);
        };
    }

    private static MessagePackFormat implied(Kind kind, int argument) {
        return new MessagePackFormat(kind, 0, argument);
    }

    private static MessagePackFormat following(Kind kind, int argumentSize) {
        return new MessagePackFormat(kind, argumentSize, 0);
    }

    boolean isContainer() {
        return kind == Kind.ARRAY || kind == Kind.MAP;
    }

    boolean hasPayload() {
        return kind == Kind.STRING || kind == Kind.BINARY || kind == Kind.EXTENSION;
    }

    /** How many items lie directly inside an item with this argument. */
    long items(long argument) {
        return kind == Kind.ARRAY ? argument : kind == Kind.MAP ? 2 * argument : 0;
    }

    /** How many bytes follow the header of an item with this argument. */
    long payloadLength(long argument) {
        return kind == Kind.STRING || kind == Kind.BINARY ? argument : kind == Kind.EXTENSION ? argument + 1 : 0;
    }
}
