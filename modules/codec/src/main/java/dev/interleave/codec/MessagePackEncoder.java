package dev.interleave.codec;

import java.math.BigInteger;

/**
 * Writes MessagePack, each item in its shortest form. {@link Encoding#encode} writes whole values; the other methods
 * here write an envelope around them without building it as a value first.
 */
public final class MessagePackEncoder {
    private MessagePackEncoder() {}

    /** Leaves part of the value in the buffer if it throws {@link EncodeException}. */
    static void write(Value value, OutputBuffer output) {
        if (value instanceof StringValue string) {
            writeString(string.bytes, output);
        } else if (value instanceof IntegerValue integer) {
            writeInteger(integer.value(), output);
        } else if (value instanceof NilValue) {
            writeNil(output);
        } else if (value instanceof ArrayValue array) {
            writeArrayHeader(array.size(), output);
            for (int index = 0; index < array.size(); index++) {
                write(array.get(index), output);
            }
        } else if (value instanceof MapValue map) {
            writeMapHeader(map.size(), output);
            writeAll(map.keysAndValues, output);
        } else if (value instanceof BooleanValue bool) {
            output.writeByte(bool.value() ? 0xc3 : 0xc2);
        } else if (value instanceof FloatValue number) {
            writeFloat(number, output);
        } else if (value instanceof BinaryValue binary) {
            writeBinaryHeader(binary.length(), output);
            output.writeBytes(binary.bytes);
        } else if (value instanceof DecimalValue decimal) {
            writeDecimal(decimal, output);
        } else {
            byte[] typeAndData = ((ExtensionValue) value).typeAndData;
            writeExtensionHeader(typeAndData.length - 1, output);
            output.writeBytes(typeAndData);
        }
    }

    private static void writeString(byte[] bytes, OutputBuffer output) {
        if (bytes.length < Long.BYTES) {
            // The header and the bytes in one store, where a copy would be a call.
            long word = (ByteArrays.firstWord(bytes, 0, bytes.length) << Byte.SIZE) | 0xa0 | bytes.length;
            output.setSize(output.putWord(output.size(), word, 1 + bytes.length));
        } else {
            writeStringHeader(bytes.length, output);
            output.writeBytes(bytes);
        }
    }

    private static void writeAll(Value[] values, OutputBuffer output) {
        for (Value value : values) {
            write(value, output);
        }
    }

    public static void writeNil(OutputBuffer output) {
        output.writeByte(0xc0);
    }

    public static void writeArrayHeader(int elements, OutputBuffer output) {
        writeContainerHeader(0x90, 0xdc, elements, output);
    }

    public static void writeMapHeader(int entries, OutputBuffer output) {
        writeContainerHeader(0x80, 0xde, entries, output);
    }

    public static void writeInteger(long value, OutputBuffer output) {
        if (value >= -32 && value <= 0x7f) {
            output.writeByte((int) value);
        } else if (value >= Byte.MIN_VALUE && value <= 0xff) {
            output.writeByte(value < 0 ? 0xd0 : 0xcc);
            output.writeByte((int) value);
        } else if (value >= Short.MIN_VALUE && value <= 0xffff) {
            output.writeByte(value < 0 ? 0xd1 : 0xcd);
            output.writeShort((int) value);
        } else if (value >= Integer.MIN_VALUE && value <= 0xffff_ffffL) {
            output.writeByte(value < 0 ? 0xd2 : 0xce);
            output.writeInt((int) value);
        } else {
            output.writeByte(value < 0 ? 0xd3 : 0xcf);
            output.writeLong(value);
        }
    }

    private static void writeFloat(FloatValue number, OutputBuffer output) {
        if (number.single()) {
            output.writeByte(0xca);
            output.writeInt((int) number.bits());
        } else {
            output.writeByte(0xcb);
            output.writeLong(number.bits());
        }
    }

    private static void writeDecimal(DecimalValue decimal, OutputBuffer output) {
        if (decimal.isInteger()) {
            BigInteger integer = decimal.toBigInteger();
            if (integer.signum() > 0 && integer.bitLength() <= Long.SIZE) {
                output.writeByte(0xcf);
                output.writeLong(integer.longValue());
                return;
            }
        }
        if (!decimal.fitsDouble()) {
            throw new EncodeException("MessagePack cannot hold a number that needs more than 64 bits");
        }
        writeFloat(FloatValue.of(decimal.toDouble()), output);
    }

    static void writeStringHeader(int length, OutputBuffer output) {
        if (length < 32) {
            output.writeByte(0xa0 | length);
        } else {
            writeLength(0xd9, length, output);
        }
    }

    static void writeBinaryHeader(int length, OutputBuffer output) {
        writeLength(0xc4, length, output);
    }

    /** Stops before the type. */
    static void writeExtensionHeader(int length, OutputBuffer output) {
        if (length <= 16 && Integer.bitCount(length) == 1) {
            output.writeByte(0xd4 + Integer.numberOfTrailingZeros(length));
        } else {
            writeLength(0xc7, length, output);
        }
    }

    /** The formats for 8, 16 and 32 bits of length have consecutive first bytes. */
    private static void writeLength(int format8, int length, OutputBuffer output) {
        if (length <= 0xff) {
            output.writeByte(format8);
            output.writeByte(length);
        } else {
            writeWideLength(format8 + 1, length, output);
        }
    }

    private static void writeContainerHeader(int fixFormat, int format16, int size, OutputBuffer output) {
        if (size < 16) {
            output.writeByte(fixFormat | size);
        } else {
            writeWideLength(format16, size, output);
        }
    }

    private static void writeWideLength(int format16, int length, OutputBuffer output) {
        if (length <= 0xffff) {
            output.writeByte(format16);
            output.writeShort(length);
        } else {
            output.writeByte(format16 + 1);
            output.writeInt(length);
        }
    }
}
