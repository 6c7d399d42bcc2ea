package dev.interleave.codec;

import java.nio.charset.StandardCharsets;

/**
 * Writes JSON in UTF-8, on one line and without spaces. The methods take the position to write at and return the next,
 * which keeps it in a register; the buffer learns its size at the end.
 */
final class JsonEncoder {
    private static final long NULL = word("null");
    private static final long TRUE = word("true");
    private static final long FALSE = word("false");

    private JsonEncoder() {}

    /** Leaves part of the value in the buffer if it throws {@link EncodeException}. */
    static void write(Value value, OutputBuffer output) {
        output.setSize(write(value, output, output.size()));
    }

    private static int write(Value value, OutputBuffer output, int at) {
        if (value instanceof ArrayValue array) {
            return writeArray(array, output, at);
        }
        return value instanceof MapValue map ? writeMap(map, output, at) : writeScalar(value, output, at);
    }

    private static int writeArray(ArrayValue array, OutputBuffer output, int start) {
        int at = output.putByte(start, '[');
        for (int index = 0; index < array.size(); index++) {
            at = write(array.get(index), output, index == 0 ? at : output.putByte(at, ','));
        }
        return output.putByte(at, ']');
    }

    private static int writeMap(MapValue map, OutputBuffer output, int start) {
        Value[] items = map.keysAndValues;
        int at = items.length == 0 ? output.putByte(start, '{') : start;
        for (int index = 0; index < items.length; index += 2) {
            at = writeKey(index == 0 ? '{' : ',', requireKey(items[index]), output, at);
            at = write(items[index + 1], output, at);
        }
        return output.putByte(at, '}');
    }

    /** Writes a key, with the symbol before it and the colon after it. A short, plain key takes no call or loop. */
    private static int writeKey(char before, StringValue key, OutputBuffer output, int at) {
        int length = key.length();
        long word = ByteArrays.firstWord(key.bytes, 0, length);
        if (length > Long.BYTES || JsonStringScanner.countPlain(word) < length) {
            return output.putByte(writeScalar(key, output, output.putByte(at, before)), ':');
        }
        byte[] target = output.reserve(at, Long.BYTES + 4);
        target[at] = (byte) before;
        target[at + 1] = '"';
        ByteArrays.setWord(target, at + 2, word);
        target[at + 2 + length] = '"';
        target[at + 3 + length] = ':';
        return at + 4 + length;
    }

    static StringValue requireKey(Value key) {
        if (key instanceof StringValue string) {
            return string;
        }
        throw cannotHold("a map key that is not a str");
    }

    /**
     * This is one long method on purpose. HotSpot would inline one of under 325 bytecodes all through the recursion
     * above, run out of registers, and lose a third of the speed.
     */
    private static int writeScalar(Value value, OutputBuffer output, int at) {
        if (value instanceof StringValue string) {
            byte[] bytes = string.bytes;
            byte[] target = output.reserve(at, bytes.length + 2L + Long.BYTES);
            target[at] = '"';
            // Most strings are plain throughout, so copy each word as it is checked.
            boolean plain;
            if (bytes.length < Long.BYTES) {
                long word = ByteArrays.firstWord(bytes, 0, bytes.length);
                ByteArrays.setWord(target, at + 1, word);
                plain = JsonStringScanner.countPlain(word) == bytes.length;
            } else {
                int last = bytes.length - Long.BYTES;
                int index = -Long.BYTES;
                do {
                    // The last word overlaps the one before it.
                    index = Math.min(index + Long.BYTES, last);
                    long word = ByteArrays.word(bytes, index);
                    ByteArrays.setWord(target, at + 1 + index, word);
                    plain = JsonStringScanner.specialBytes(word) == 0;
                } while (plain && index < last);
            }
            if (plain) {
                target[at + 1 + bytes.length] = '"';
                return at + 2 + bytes.length;
            }
            output.setSize(at + 1);
            JsonStringWriter.write(bytes, 0, bytes.length, output);
            return output.putByte(output.size(), '"');
        } else if (value instanceof IntegerValue integer) {
            return JsonDigits.write(integer.value(), output, at);
        } else if (value instanceof NilValue) {
            return output.putWord(at, NULL, "null".length());
        } else if (value instanceof BooleanValue bool) {
            return bool.value()
                    ? output.putWord(at, TRUE, "true".length())
                    : output.putWord(at, FALSE, "false".length());
        }
        output.setSize(at);
        if (value instanceof DecimalValue decimal) {
            output.writeBytes(decimal.digits);
        } else if (value instanceof FloatValue number) {
            if (!Double.isFinite(number.value())) {
                throw cannotHold(number.toString());
            }
            output.writeBytes(Double.toString(number.value()).getBytes(StandardCharsets.US_ASCII));
        } else {
            throw cannotHold(value instanceof BinaryValue ? "a bin value" : "an ext value");
        }
        return output.size();
    }

    static EncodeException cannotHold(String what) {
        return new EncodeException("JSON cannot hold " + what);
    }

    private static long word(String text) {
        return ByteArrays.firstWord(text.getBytes(StandardCharsets.US_ASCII), 0, text.length());
    }
}
