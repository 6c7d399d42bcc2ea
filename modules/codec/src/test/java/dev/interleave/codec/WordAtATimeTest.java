package dev.interleave.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each routine that works on eight bytes at once, against the JDK or a loop over single bytes. */
class WordAtATimeTest {
    private final Random random = new Random(1996);

    @Test
    void readsAndCopiesEveryRangeOfAnArray() {
        for (int size = 0; size <= 20; size++) {
            byte[] bytes = new byte[size];
            random.nextBytes(bytes);
            for (int start = 0; start <= size; start++) {
                for (int end = start; end <= size; end++) {
                    byte[] range = Arrays.copyOfRange(bytes, start, end);
                    ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(range, Long.BYTES));

                    assertArrayEquals(range, ByteArrays.copy(bytes, start, range.length));
                    assertEquals(
                            padded.order(ByteOrder.LITTLE_ENDIAN).getLong(),
                            ByteArrays.firstWord(bytes, start, range.length));
                }
            }
        }
    }

    @Test
    void scansStopAtTheFirstByteOfAnotherKind() {
        for (int place = 0; place < 18; place++) {
            for (int value = 0; value < 256; value++) {
                byte[] bytes = new byte[26];
                random.nextBytes(bytes);
                Arrays.fill(bytes, 0, place, (byte) '9');
                bytes[place] = (byte) value;
                bytes[place + 1] = (byte) (value % 2 == 0 ? '"' : 0xff);
                boolean plain = value >= ' ' && value < 0x80 && value != '"' && value != '\\';
                boolean digit = value >= '0' && value <= '9';

                assertEquals(plain ? place + 1 : place, JsonStringScanner.skip(bytes, 0, bytes.length));
                assertEquals(place, JsonStringScanner.skip(bytes, 0, place));
                assertEquals(Math.min(8, digit ? place + 1 : place), JsonDigits.count(ByteArrays.word(bytes, 0)));
            }
        }
    }

    @Test
    void aKeyIsWrittenAsTheSameStringIsInAnArray() {
        for (String last : new String[] {"", "\"", "\\", "\0", "\n", "\u00e9"}) {
            for (int plain = 0; plain <= 10; plain++) {
                Value key = Value.of("k".repeat(plain) + last);
                String array = new String(Encoding.JSON.encode(Value.array(key)), UTF_8);
                String entry = array.substring(1, array.length() - 1) + ":null";
                // The buffer ends at each place in turn.
                for (int capacity = 0; capacity <= 40; capacity++) {
                    OutputBuffer output = new OutputBuffer(capacity);

                    Encoding.JSON.encode(Value.map(key, Value.NIL, key, Value.NIL), output);

                    assertEquals("{" + entry + "," + entry + "}", new String(output.toByteArray(), UTF_8));
                }
            }
        }
    }

    @Test
    void numbersAreWrittenAndReadAsTheJdkDoes() throws DecodeException {
        for (int fourDigits = 0; fourDigits < 10_000; fourDigits++) {
            // Every value in each half of a word, and then any length.
            for (long number : new long[] {fourDigits, fourDigits * 10_001L, random.nextLong() >> (fourDigits % 64)}) {
                String text = "[" + number + ",\"some padding\"]";
                Value value = Value.array(Value.of(number), Value.of("some padding"));

                assertEquals(text, new String(Encoding.JSON.encode(value), US_ASCII));
                assertEquals(value, Encoding.JSON.decode(text.getBytes(US_ASCII)));
            }
        }
    }

    @Test
    void textIsWhatTheJdkDecodesWhereverAByteOutsideAsciiLies() {
        for (int size = 0; size <= 70; size++) {
            for (int place = 0; place <= size; place++) {
                byte[] bytes = "x".repeat(size).getBytes(US_ASCII);
                Arrays.fill(bytes, place, Math.min(size, place + 1), (byte) 0xe9);

                assertEquals(new String(bytes, UTF_8), Value.binary(bytes).text());
            }
        }
    }

    @Test
    void aStringIsEscapedWhereverItsQuoteLiesAndHoweverFullTheBufferIs() {
        for (int size = 0; size <= 26; size++) {
            for (int place = 0; place <= size; place++) {
                String text = ("x".repeat(place) + '"' + "y".repeat(size)).substring(0, size);
                String expected = "[true,-5,\"" + text.replace("\"", "\\\"") + "\",null]";
                for (int capacity = 0; capacity <= expected.length(); capacity++) {
                    OutputBuffer output = new OutputBuffer(capacity);
                    Encoding.JSON.encode(Value.array(Value.of(true), Value.of(-5), Value.of(text), Value.NIL), output);

                    assertEquals(expected, new String(output.toByteArray(), US_ASCII));
                }
            }
        }
    }
}
